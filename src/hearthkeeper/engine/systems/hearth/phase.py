"""The Hearth phase: each tick becomes a chance to grow."""

from dataclasses import dataclass
from fractions import Fraction

from ... import limits
from ...costs import cost_row, step_cost
from ...draft import Draft
from ...odds import Bar, Odds, percent
from ...refusal import Refusal
from ...sheet import Sheet, Trait
from ...table import Table
from ...terms import Scene, Terms
from ...traits import claim_trait, find_trait, in_order
from ...words import count, section, text
from .ticks import can_tick, is_ticked, require_tickable, tick_key

GAIN_DIE = 6
NEAR_MISS = 5


@dataclass(frozen=True, slots=True)
class Check:
    who: Sheet
    trait: Trait
    needs: int  # the lowest total that succeeds

    @property
    def chance(self) -> Fraction:
        return Fraction(max(0, min(100, 101 - self.needs + bonus(self.who))), 100)


def bonus(who: Sheet) -> int:
    """The Experience Bonus: half INT, rounded up."""
    return -(-who.rating("INT") // 2)


def check_of(table: Table, who: Sheet, trait: Trait) -> Check:
    needs = step_cost(who, trait, cost_row(table, trait, "roll") or "current", trait.rating + 1) + 1
    mastered = table.option("mastery") == "hundred" and trait.rating >= 100
    return Check(who, trait, min(needs, 100) if mastered else needs)


def was_checked(table: Table, who: Sheet, trait: Trait) -> bool:
    return who.marks.get(f"checked@{trait.key}") == table.session


def ticked(table: Table, who: Sheet) -> list[Trait]:
    return [trait for trait in in_order(table, who) if is_ticked(who, trait) and can_tick(table, trait)]


def hearth(scene: Scene) -> Terms:
    table = scene.table
    ticks = [(who, trait) for who in scene.everyone for trait in ticked(table, who)]
    due = [check_of(table, who, trait) for who, trait in ticks if not was_checked(table, who, trait)]
    if not ticks:
        raise Refusal(
            f"{scene.name} has no ticks to check. A successful `/roll` earns one, and so does `/tick`."
        )
    if not due:
        raise Refusal("Those ticks are on traits already checked this session. They wait for the next one.")
    held = len(ticks) - len(due)
    return _terms(
        scene, due, f"{count(held, 'tick')} on traits checked this session must wait." if held else ""
    )


def advance(scene: Scene, trait: str, category: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    found = claim_trait(table, who, trait, category)
    require_tickable(table, found)
    if was_checked(table, who, found):
        raise Refusal(f"{found.name} was already checked this session. Ask again after `/session start`.")
    if not is_ticked(who, found):
        raise Refusal(f"{who.name}'s {found.name} has no tick. Earn one with `/roll`, or try `/research`.")
    return _terms(scene, [check_of(table, who, found)])


def _terms(scene: Scene, checks: list[Check], note: str = "") -> Terms:
    table = scene.table
    people = list({check.who.owner: check.who for check in checks}.values())
    free = table.option("play_rolls") == "free"

    def line(check: Check) -> str:
        source = f" · {check.who.marks[tick_key(check.trait)]}" if free else ""
        return (
            f"{check.trait.name} {check.trait.rating} · needs {check.needs} · {percent(check.chance)}{source}"
        )

    def heading(who: Sheet) -> str:
        return f"{who.name}: d100 + {bonus(who)}"

    def settle(draft: Draft) -> str:
        grew = 0
        for who in people:
            draft.heading(heading(who))
            grew += sum(_roll_check(draft, check) for check in checks if check.who is who)
        return f"{scene.name}'s Hearth phase: {grew} of {count(len(checks), 'trait')} grew"

    words = text(
        f"{scene.name} asks for a Hearth phase: {count(len(checks), 'check')}",
        [
            f"Success: the trait rises by 1d{GAIN_DIE}",
            "Failure: it stays. The tick is cleared either way.",
            note,
        ],
        (section(heading(who), (line(c) for c in checks if c.who is who)) for who in people),
    )
    about = [check.who.slot("trait", check.trait.name) for check in checks]
    return Terms(scene, words, settle, about=about, uses=[who.slot("trait", "INT") for who in people])


def _roll_check(draft: Draft, check: Check) -> bool:
    who, trait = check.who, check.trait
    face = draft.roll(100)
    total = face + bonus(who)
    draft.mark(who, tick_key(trait), None)
    draft.mark(who, f"checked@{trait.key}", draft.table.session)
    rolled = f"{face} + {bonus(who)} = {total}, needed {check.needs} ({percent(check.chance)})"
    if total >= check.needs:
        gain = draft.roll(GAIN_DIE)
        draft.say(
            f"✓ {draft.grow(who, trait, min(trait.rating + gain, limits.RATING))} · {rolled} · d6: {gain}"
        )
        return True
    draft.say(f"✗ {trait.name} stays {trait.rating} · {rolled}")
    if check.needs - total <= NEAR_MISS:
        draft.highlight("near-miss", f"{who.name} missed {trait.name} by {check.needs - total}")
    return False


def check_odds(table: Table, who: Sheet, name: str | None) -> Odds:
    if not name:
        raise Refusal("Name the `trait` whose check you want the odds of.")
    trait = find_trait(table, who, name)
    require_tickable(table, trait)
    check = check_of(table, who, trait)
    gains = [Bar(f"+{gain}", check.chance / GAIN_DIE) for gain in range(1, GAIN_DIE + 1)]
    bars = (Bar("No gain", 1 - check.chance), *gains)
    lines = [
        f"d100 + {bonus(who)} · needs {check.needs} · {percent(check.chance)} to rise",
        "It needs a tick first: a successful `/roll` earns one." if not is_ticked(who, trait) else "",
    ]
    results = section("Each result", (f"{bar.label}: {percent(bar.chance)}" for bar in bars))
    return Odds(
        text(f"{who.name}: odds of a check on {trait.name} {trait.rating}", lines, [results]), "Gain", bars
    )
