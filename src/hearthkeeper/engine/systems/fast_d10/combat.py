"""Attacks, and the Dodge Pool that a target divides over a round."""

from ...basics import limits
from ...basics.refusal import Refusal
from ...basics.words import plus, text
from ...dice.chance import percent
from ...dice.open_ended import chance_to_beat, throw
from ...play.draft import Draft
from ...play.table import Table
from ...play.terms import Question, Scene, Terms
from ...play.typed import Sum, parse_sum, parse_whole
from ...state.sheet import Sheet
from .checks import BOOK, on_anothers_word, other_side

_MENU_STEPS = 24


def dodge_pool(who: Sheet) -> int:
    ratings = (who.rating(name) for name in BOOK.rules["dodges_with"])
    return next(filter(None, ratings), int(who.mark("dodge_pool", 0)))


def dodge_left(table: Table, who: Sheet) -> int:
    return max(0, dodge_pool(who) - table.used(who, "dodged"))


def _value(table: Table, who: Sheet | None, typed: str | None, usual: str, modifier: int = 0) -> Sum:
    """What was typed; else the trait that usually serves, if the sheet has it; else 0."""
    held = next((name for name in BOOK.rules[usual] if who and who.trait(name)), "0")
    return parse_sum(table, who, typed or held, modifier)


def _dodge(scene: Scene, target: Sheet | None, dodge: int | None, chosen: str | None) -> int | None:
    """How much the target dodges with, or None while that is theirs to choose."""
    request = scene.request
    if target and dodge is not None and not (request.by_gm or target.player == request.by):
        raise Refusal(f"{target.name}'s player chooses how much Dodge Pool to use. Leave `dodge` out.")
    used = dodge if chosen is None else parse_whole(chosen)
    if (used is None and chosen is not None) or not 0 <= (used or 0) <= limits.NUMBER:
        raise Refusal("Give the dodge as a whole number, 0 or more.")
    if target is None or (not dodge_pool(target) and request.by_gm):
        return used or 0
    left = dodge_left(scene.table, target)
    if (used or 0) > left and (chosen is not None or scene.request.pinned):
        return None if left else 0  # another attack has taken some since, so it is theirs to choose again
    if (used or 0) > left:
        raise Refusal(
            f"{target.name} has {left} Dodge Pool left this round, so use {left} at most. "
            "`/fast round` refills it."
        )
    return used if left else 0


def attack(
    scene: Scene,
    value: str,
    damage: int | str,
    target: str | None = None,
    defense: str | None = None,
    dodge: int | None = None,
    stamina: str | None = None,
    modifier: int = 0,
    target_modifier: int = 0,
    chosen_dodge: str | None = None,
) -> Terms:
    table, name = scene.table, scene.roller
    victim, victim_name = other_side(scene, "target", target, defense)
    if victim is None and defense is None:
        raise Refusal(
            "Name a character in `target`, or give an NPC's numbers: `defense`, `dodge` and `stamina`."
        )
    force = parse_sum(table, scene.who_if_any, str(damage))
    if force.total < 0:
        raise Refusal("Give the `damage` rating as a number from 0 up, or a sum such as `Strength + 2`.")
    offense = parse_sum(table, scene.who_if_any, value, modifier)
    guard = _value(table, victim, defense, "defends_with", target_modifier)
    soak = _value(table, victim, stamina, "soaks_with")
    used = _dodge(scene, victim, dodge, chosen_dodge)
    tracked = victim if victim and dodge_pool(victim) else None
    left = dodge_left(table, tracked) if tracked else 0

    def to_hit(dodged: int) -> str:
        return percent(chance_to_beat(offense.total - guard.total - dodged))

    odds = f"{to_hit(0)} to {to_hit(left)}" if used is None else to_hit(used)
    dodging = " + dodge" if used is None else plus(used, "dodge")
    to_wound = percent(chance_to_beat(force.total - soak.total, can_botch=False))
    stakes = [
        f"{offense.words} against {guard.words}{dodging} · {odds} to hit",
        f"On a hit: damage {force.words} against {soak.words} · {to_wound} to wound",
    ]

    def settle(draft: Draft) -> str:
        swing, parry = throw(draft.roll, offense.total), throw(draft.roll, guard.total + (used or 0))
        draft.say(*stakes, f"Attack: {swing}", f"Defense: {parry}")
        if tracked and used:
            draft.mark(
                tracked, "dodged", {"session": table.session, "used": table.used(tracked, "dodged") + used}
            )
            draft.say(f"{tracked.name}'s Dodge Pool {left} → {left - used}")
        if not swing.beats(parry):
            return f"Miss: {name} attacks {victim_name}"
        blow, soaked = (
            throw(draft.roll, force.total, can_botch=False),
            throw(draft.roll, soak.total, can_botch=False),
        )
        draft.say(f"Damage: {blow}", f"Soak: {soaked}")
        return f"Hit for {max(0, blow.total - soaked.total)} damage: {name} attacks {victim_name}"

    question = None
    if tracked and left and (dodge is None or used is None or chosen_dodge is not None):
        steps = sorted({round(left * step / _MENU_STEPS) for step in range(_MENU_STEPS + 1)})
        menu = tuple((str(step), f"Dodge with {step}: {to_hit(step)} to be hit") for step in steps)
        prompt = f"{tracked.name}'s dodge: {left} left"
        question = Question(
            "chosen_dodge", prompt, menu, tracked.player, left > _MENU_STEPS, used is not None
        )
    no_pool = (
        f"{victim_name} has no Dodge Pool; a GM can give one with `/fast round`."
        if victim and not tracked
        else ""
    )
    words = text(f"{name} asks to attack {victim_name}", [*stakes, no_pool])
    terms = Terms(scene, words, settle, about=[*offense.slots, *guard.slots, *soak.slots], question=question)
    return on_anothers_word(terms, victim, (defense, stamina, target_modifier) != (None, None, 0))


def new_round(scene: Scene, target: str | None = None, pool: int | None = None) -> Terms:
    table = scene.table
    if (target is None) != (pool is None) or not 0 <= (pool or 0) <= limits.NUMBER:
        raise Refusal(f"To give a Dodge Pool, name both `character` and `pool` (0 to {limits.NUMBER:,}).")
    given = table.character(target) if target else None
    if given and any(map(given.rating, BOOK.rules["dodges_with"])):
        raise Refusal(
            f"{given.name}'s sheet already gives a Dodge Pool of {dodge_pool(given)}. Leave `pool` out."
        )

    def settle(draft: Draft) -> str:
        for who in table.characters:
            draft.mark(who, "dodged", None)
        draft.say("Every Dodge Pool is full again.")
        if given:
            draft.mark(given, "dodge_pool", pool or None)
            draft.say(f"{given.name}'s Dodge Pool is {pool}.")
        return "A new round"

    return scene.certain("A new round", settle)
