"""Seeded random play, with plenty of requests that must be refused."""

import random
from contextlib import suppress
from dataclasses import replace

from hearthkeeper.engine import Refusal, propose

from .play import ALICE, BOB, CARA, GM, Play

NAMES = ["Ada", "Bo", "Çelik", "=Dee"]
NUMBERS = [-1, 0, 1, 1, 1, 2, 2, 3, 4, 12]
NOT_TYPED = ("reuse", "opened_with", "conflict", "post", "channel")
NOT_ASKED = ("character import", "character points", "growth bad-trait", "rules import", "second chance")

IN_A_LIVING_WORLD = (  # actions and options
    *("session join", "session leave", "session seat", "session remove", "session set", "character claim"),
    *("award several", "pay", "rewards", "gm_character", "size", "condition"),
)


def _values(rng, play):
    rules, pick = play.table.rules, rng.choice
    few = [name for category in rules.categories.values() for name in category.all_names[:2]] + ["Odd One"]
    on_sheets = [trait.name for who in play.table.characters for trait in who.traits.values()]
    ticked = [key.trait for who in play.table.characters for key in who.every("mark", "tick")]
    trait, option = pick(few + on_sheets + ticked * 5), pick([*rules.options, "play_rolls", "successes_from"])
    words = {
        "trait": trait,
        "focus": trait,
        "traits": f"{trait} {pick([1, 2, 3, 40])}",
        "what": pick([trait, trait, "2d4 1d6", "3", *rules.earn]),
        "category": pick([*play.table.categories, "renown"]),
        "favor": pick(rules.favors),
        "pool": pick(list(rules.pools) or ["bp"]),
        "option": option,
        "value": pick([*play.table.game.options[option].values, "2"]),
        "needed": pick(["new+1", "current", "2", "default", "none"]),
        "kind": pick(list(rules.kinds) or ["price"]),
        "difficulty": pick(["3", "9", "easy", "24", *rules.roll.levels]),
        "level": pick(["1", *(level for earn in rules.earn.values() for level in earn.levels)]),
        "scale": pick(["epic", "heroic", "lark"]),
        "bad_traits": pick(["Clumsy", "Obsession major"]),
        "order": ", ".join(rng.sample(NAMES, 2)),
        "among": "Ada 2, Bo",
        "player": pick([ALICE, BOB, CARA]),
        "change": pick(["-1d6", "+2", "-12"]),
        "loss": "1/1d6",
        "phase": pick(["hearth", "hearth", "hearth", "expedition"]),
        "base": "15",
        "counter": next(iter(rules.counters), "passes"),
        "against": "4",
    }
    words["rewards"] = f"{words['pool']} 2; Ada: {words['pool']} 1"
    words["gm_character"] = "Bo"
    words["condition"] = f"{words['pool']} >= 3"
    words |= dict.fromkeys(("defense", "stamina", "chosen_dodge", "text"), "1")
    words |= dict.fromkeys(("remove", "away", "retired", "paused", "member", "split"), pick([True, False]))
    people = ("name", "title", "teacher", "to", "narrator", "target", "opponent", "player_name")
    return words | {key: pick(NAMES) for key in people}


def random_terms(rng, play, left_out=()):
    """Raises Refusal more often than not."""
    if not play.table.has_many_tables:
        left_out = (*left_out, *IN_A_LIVING_WORLD)
    actions = [a for a in play.table.game.actions.values() if a.name not in (*NOT_ASKED, *left_out)]
    action = rng.choices(
        actions, [1 if a.name.startswith(("ch", "ca", "fast", "pl", "ph")) else 6 for a in actions]
    )[0]
    values, options = _values(rng, play), {}
    if action.name == "award several":
        values["what"] = values["rewards"]
    if not play.table.rules.counters and action.name == "tick":
        left_out = (*left_out, "counter", "amount")
    for name, parameter in action.parameters.items():
        if name not in (*NOT_TYPED, *left_out) and (
            parameter.default is parameter.empty or rng.random() < 0.2
        ):
            is_number = name not in values or (name == "pool" and action.name.startswith(("fast", "dwindle")))
            options[name] = rng.choice(NUMBERS) if is_number else values[name]
    character = rng.choice([None, *NAMES[:3]])
    return play.terms(action.name, by=rng.choice([GM, GM, ALICE, BOB]), character=character, **options)


def answered(rng, play, terms):
    while terms.unanswered:
        request, question = terms.context.request, terms.question
        answer = {question.option: rng.choice(question.menu or [("Odd", "")])[0]}
        terms = propose(play.table, replace(request, options={**request.options, **answer}))
    return terms


def seated(play):
    awarded = {key: 9 for key, pool in play.table.rules.pools.items() if pool.awarded and not pool.tied}
    for name, player in zip(NAMES, (ALICE, BOB, CARA), strict=False):
        play.add(name, player=player, **awarded)
    return play


def random_play(system, seed, steps=700, undos=False, left_out=(), rules=None, many_tables=False):
    """Yields the campaign and the table before, after each entry. Stated terms must always resolve."""
    rng = random.Random(f"{system}{seed}")
    play, owed = Play(system, dice=rng), []
    seated(play.adopt(rules) if rules else play)
    if many_tables:
        left_out = (*left_out, "campaign set", "character rename")
        play.set(tables="many")
        with suppress(Refusal):
            play.set(weekly_cap=f"{play.table.rules.main_pool} 12")
    for step in range(steps):
        before = play.table
        if many_tables:
            play.channel, play.week = rng.randint(1, 3), f"week {step // 70}"
        if undos and rng.random() < 0.15:
            with suppress(Refusal):
                play.undo(rng.randint(max(1, len(play.ledger) - 8), len(play.ledger)))
                yield play, before
            continue
        try:
            terms = answered(
                rng, play, propose(play.table, owed.pop()) if owed else random_terms(rng, play, left_out)
            )
        except Refusal:
            continue
        owed += [replace(request, origin=len(play.ledger)) for request in play.settle(terms).owed]
        yield play, before
