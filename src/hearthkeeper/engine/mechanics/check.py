"""Check: roll to see whether a trait grows, and then roll the gain."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from ..basics.words import plus, section, text
from ..dice.chance import Bar, Odds, percent
from ..play.costs import cost_row, step_cost
from ..play.draft import Draft
from ..play.scope import Scope
from ..play.table import Table
from ..ruleset.formula import Node
from ..ruleset.growth_format import Check
from ..ruleset.working import shown, ways_of
from ..state.sheet import Sheet, Trait
from .gains import raised, roll_gain


@dataclass(frozen=True, slots=True)
class Attempt:
    who: Sheet
    trait: Trait
    die: int | None
    bonus: int
    needs: int  # the lowest total that succeeds
    gain: Node
    consolation: Node

    @property
    def chance(self) -> Fraction:
        return (
            Fraction(max(0, min(self.die, self.die + 1 - self.needs + self.bonus)), self.die)
            if self.die
            else Fraction(1)
        )

    @property
    def dice(self) -> str:
        return f"d{self.die}{plus(self.bonus)}" if self.die else ""

    @property
    def stakes(self) -> str:
        return f"needs {self.needs} · {percent(self.chance)}" if self.die else f"adds {shown(self.gain)}"

    def gains(self) -> dict[int, Fraction]:
        """The chance of each gain, before any cap."""
        chances: dict[int, Fraction] = Counter()  # type: ignore[assignment]  # a Counter holds any number
        for node, chance in ((self.consolation, 1 - self.chance), (self.gain, self.chance)):
            ways = ways_of(node)
            every = sum(ways.values())
            for amount, n in ways.items():
                chances[max(0, amount)] += chance * Fraction(n, every)
        return {amount: chance for amount, chance in sorted(chances.items()) if chance}


def attempt_of(table: Table, who: Sheet, trait: Trait, rule: Check) -> Attempt:
    row = cost_row(table, trait, "roll") if rule.die and not table.rules.stake else None
    scope = Scope(
        table, who, trait, cost=step_cost(who, trait, row, trait.rating + 1) if row else trait.rating
    )
    bonus, needs = (scope.value(rule.bonus), scope.value(rule.needs)) if rule.die else (0, 0)
    return Attempt(
        who, trait, rule.die, bonus, needs, scope.dice(rule.gain), scope.dice(rule.gain_on_failure)
    )


def roll_attempt(draft: Draft, attempt: Attempt, near_miss: int = 0) -> int:
    """Roll it, say how it went, and return the gain."""
    who, rolled, short = attempt.who, "", 0
    trait = draft.now(who.owner).traits.get(attempt.trait.key, attempt.trait)
    if attempt.die:
        face = draft.roll(attempt.die)
        short = attempt.needs - face - attempt.bonus
        total = f"{plus(attempt.bonus)} = {face + attempt.bonus}" if attempt.bonus else ""
        rolled = f"{face}{total}, needed {attempt.needs} ({percent(attempt.chance)})"
    amount, dice = roll_gain(draft, attempt.gain if short <= 0 else attempt.consolation)
    new = raised(draft, who, trait, max(0, amount))
    limit = ", its limit" if new < trait.rating + amount else ""
    line = (
        f"✓ {draft.grow(who, trait, new)}" if new > trait.rating else f"✗ {trait.name} stays {trait.rating}"
    )
    draft.say(" · ".join(filter(None, [line + limit, rolled, dice])))
    if new == trait.rating and 0 < short <= near_miss:
        draft.highlight("near-miss", f"{who.name} missed {trait.name} by {short}")
    elif new == trait.rating:
        draft.highlight("setback", f"{who.name}: {trait.name} did not grow")
    draft.table.game.follow_up(draft)
    return new - trait.rating


def attempt_odds(table: Table, attempt: Attempt, note: str) -> Odds:
    who, trait = attempt.who, attempt.trait
    room = max(0, table.game.cap(table, who, trait) - trait.rating)
    chances: dict[int, Fraction] = {}
    for amount, chance in attempt.gains().items():
        chances[min(amount, room)] = chances.get(min(amount, room), Fraction()) + chance
    bars = tuple(Bar(f"+{amount}" if amount else "No gain", chance) for amount, chance in chances.items())
    rises = percent(1 - chances.get(0, Fraction()))
    stakes = f"{attempt.dice} · needs {attempt.needs}" if attempt.die else f"Adds {shown(attempt.gain)}"
    results = section("Each result", (f"{bar.label}: {percent(bar.chance)}" for bar in bars))
    title = f"{who.name}: odds of a check on {trait.name} {trait.rating}"
    return Odds(text(title, [f"{stakes} · {rises} to rise", note], [results]), "Gain", bars)
