"""Seeded random play, with plenty of requests that must be refused."""

import inspect
import random
from contextlib import suppress
from dataclasses import replace

from hearthkeeper.engine import Refusal, propose
from hearthkeeper.engine.systems import GAMES

from .play import ALICE, BOB, CARA, GM, Play

NAMES = ["Ada", "Bo", "Çelik", "=Dee"]
NUMBERS = [-1, 0, 1, 1, 1, 2, 2, 3, 4, 12]


def _values(rng, play):
    book, pick = play.table.game.book, rng.choice
    few = [name for category in book.categories.values() for name in category.names[:2]] + ["Odd One"]
    on_sheets = [trait.name for who in play.table.characters for trait in who.traits.values()]
    trait, option = pick(few + on_sheets), pick(list(play.table.game.options))
    words = {
        "trait": trait,
        "focus": trait,
        "traits": f"{trait} {pick([1, 2, 3, 40])}",
        "what": pick([trait, trait, "2d4 1d6", "3"]),
        "category": pick([*play.table.categories, "gift"]),
        "favor": pick(book.favors),
        "pool": pick(list(book.pools) or ["bp"]),
        "option": option,
        "value": pick([*play.table.game.options[option].values, "2"]),
        "needed": pick(["new+1", "current", "2", "default"]),
        "kind": pick(list(book.cost_kinds)),
        "difficulty": pick(["3", "9", "easy", "24"]),
        "scale": pick(["epic", "heroic", "lark"]),
        "bad_traits": pick(["Clumsy", "Obsession major"]),
        "order": ", ".join(rng.sample(NAMES, 2)),
        "player": pick([ALICE, BOB, CARA]),
        "base": "POW*2",
        "against": "4",
    }
    words |= dict.fromkeys(("defense", "stamina", "chosen_dodge"), "1")
    words |= dict.fromkeys(("remove", "away", "retired", "paused"), pick([True, False]))
    people = ("name", "title", "teacher", "to", "narrator", "target", "opponent", "player_name")
    return words | {key: pick(NAMES) for key in people}


def _request(rng, play, house_rules):
    left_out = ["character import", "growth bad-trait", *([] if house_rules else ["campaign cost"])]
    actions = [action for action in play.table.game.actions.values() if action.name not in left_out]
    action = rng.choices(actions, [1 if a.name.startswith(("ch", "ca", "fast")) else 5 for a in actions])[0]
    values, options = _values(rng, play), {}
    for name, parameter in list(inspect.signature(action.propose).parameters.items())[1:]:
        if name != "reuse" and (parameter.default is parameter.empty or rng.random() < 0.25):
            is_number = name not in values or (name == "pool" and action.name != "award")
            options[name] = rng.choice(NUMBERS) if is_number else values[name]
    character = rng.choice([None, *NAMES[:3]])
    return play.terms(action.name, by=rng.choice([GM, GM, ALICE, BOB]), character=character, **options)


def random_play(system, seed, steps=700, undos=False, house_rules=True):
    """Yields the campaign and the table before, after each entry. Stated terms must always resolve."""
    rng = random.Random(f"{system}{seed}")
    play, owed = Play(system, dice=rng), []
    awarded = {key: 9 for key, pool in GAMES[system].book.pools.items() if pool.awarded}
    for name, player in zip(NAMES, (ALICE, BOB, CARA), strict=False):
        play.add(name, player=player, **awarded)
    for _ in range(steps):
        before = play.table
        if undos and rng.random() < 0.15:
            with suppress(Refusal):
                play.undo(rng.randint(max(1, len(play.ledger) - 8), len(play.ledger)))
                yield play, before
            continue
        try:
            terms = propose(play.table, owed.pop()) if owed else _request(rng, play, house_rules)
            if terms.unanswered:
                request, question = terms.scene.request, terms.question
                answer = {question.option: rng.choice(question.menu or [("Odd", "")])[0]}
                terms = propose(play.table, replace(request, options={**request.options, **answer}))
        except Refusal:
            continue
        owed += [replace(request, origin=len(play.ledger)) for request in play.settle(terms).owed]
        yield play, before
