"""Earning ticks: the d100 roll in play, and `/tick` for one made elsewhere."""

from fractions import Fraction

from ... import limits
from ...costs import cost_row
from ...draft import Draft
from ...names import fold, quote
from ...odds import percent
from ...refusal import Refusal
from ...sheet import Sheet, Trait
from ...table import Table
from ...terms import Scene, Terms
from ...traits import check_trait, find_trait
from ...typed import parse_rating
from ...words import plus, text
from .bases import can_use

ALWAYS_FAILS = 96
CHARACTERISTIC_TIMES = 5


def tick_key(trait: Trait) -> str:
    return f"tick@{trait.key}"


def is_ticked(who: Sheet, trait: Trait) -> bool:
    return tick_key(trait) in who.marks


def can_tick(table: Table, trait: Trait) -> bool:
    return cost_row(table, trait, "roll") is not None


def require_tickable(table: Table, trait: Trait) -> None:
    if not can_tick(table, trait):
        raise Refusal(
            f"{trait.name} is a {trait.category}, and a {trait.category} is never ticked or checked. "
            "Choose a skill, power, passion or personality trait."
        )


def grade(face: int, rating: int) -> str:
    if face <= rating and face < ALWAYS_FAILS:
        return "Critical" if face <= -(-rating // 20) else "Special" if face <= -(-rating // 5) else "Success"
    return "Fumble" if face == 100 or face >= 95 - (-rating // 20) else "Failure"


def _usable(table: Table, who: Sheet, name: str) -> Trait:
    trait = find_trait(table, who, name)
    if not can_use(who, trait):
        raise Refusal(
            f"{trait.name} is not on {who.name}'s sheet. Add it with `/character set`, or learn it."
        )
    if trait.key not in who.traits:
        check_trait(table, who, trait)
    return trait


def _add_tick(draft: Draft, who: Sheet, trait: Trait, source: str) -> None:
    draft.put(who, [trait])
    draft.mark(who, tick_key(trait), source)
    draft.say(f"✓ {trait.name} is ticked for the Hearth phase.")
    draft.next_step = "`/hearth` checks the ticks." if draft.table.session == 1 else ""


def roll(scene: Scene, what: str, modifier: int = 0, difficulty: str = "normal") -> Terms:
    table, who, level = scene.table, scene.maybe_who, fold(difficulty)
    if level not in ("easy", "normal", "difficult"):
        raise Refusal(f"{quote(difficulty)} is not a difficulty here. Use `easy`, `normal` or `difficult`.")
    trait, rating = None, parse_rating(what)
    label = f"{rating}%"
    if rating is None:
        trait = _usable(table, scene.who, what)
        times = CHARACTERISTIC_TIMES if trait.category == "characteristic" else 1
        rating = trait.rating * times
        label = f"{trait.name} {table.game.show(table, trait)}" + (f" × {times}" if times > 1 else "")
    if max(rating, abs(modifier)) > limits.RATING * CHARACTERISTIC_TIMES:
        raise Refusal(f"That is out of range. Keep the rating and `modifier` within {limits.RATING}.")
    rating = max(0, rating + modifier)
    target = {"easy": rating * 2, "normal": rating, "difficult": -(-rating // 2)}[level]
    label += plus(modifier) + (f", {level.capitalize()}" if level != "normal" else "")
    most = min(target, ALWAYS_FAILS - 1)
    stakes = f"d100 · needs {most} or less · {percent(Fraction(most, 100))}"
    no_tick = _why_no_tick(table, who, trait, level) if who and trait else ""

    def settle(draft: Draft) -> str:
        face = draft.roll(100)
        draft.say(stakes, f"🎲 {face}")
        if face <= most and who and trait and not no_tick:
            _add_tick(draft, who, trait, f"rolled {face} against {target}")
        elif face <= most:
            draft.say(no_tick)
        return f"{grade(face, target)}: {scene.roller} rolls {label}"

    prize = no_tick or (f"Success: ticks {trait.name}" if trait else "")
    about = [who.slot("trait", trait.name)] if who and trait else []
    return Terms(scene, text(f"{scene.roller} asks to roll {label}", [stakes, prize]), settle, about=about)


def _why_no_tick(table: Table, who: Sheet, trait: Trait, level: str) -> str:
    if not can_tick(table, trait):
        return f"No tick: a {trait.category} is never ticked."
    if is_ticked(who, trait):
        return f"{trait.name} is already ticked."
    return "No tick: the roll is Easy." if level == "easy" else ""


def tick(scene: Scene, trait: str, remove: bool = False) -> Terms:
    table, who = scene.table, scene.who
    found = _usable(table, who, trait)
    if not remove:
        require_tickable(table, found)
    if is_ticked(who, found) != remove:
        state = "has no tick to remove" if remove else "is already ticked, and takes one tick at a time"
        raise Refusal(f"{who.name}'s {found.name} {state}. `/sheet` shows the ticks.")

    def settle(draft: Draft) -> str:
        if remove:
            draft.mark(who, tick_key(found), None)
            return f"{who.name}'s {found.name} is no longer ticked"
        _add_tick(draft, who, found, "ticked by hand")
        return f"{who.name} ticks {found.name}"

    return scene.certain(f"{who.name} asks to {'untick' if remove else 'tick'} {found.name}", settle)
