"""Check: roll to see whether a trait grows, and then roll the gain."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from ..basics.messages import joined, msg
from ..basics.words import plus, section, text
from ..dice.chance import Bar, Odds, percent
from ..play.costs import cost_row, step_cost
from ..play.draft import Draft
from ..play.scope import Scope
from ..play.table import Table
from ..play.traits import bounded, cap_for
from ..ruleset.formula import Node
from ..ruleset.growth_format import Check
from ..ruleset.working import shown, ways_of
from ..state.sheet import Sheet, Trait
from .gains import raised, roll_gain
from .phrases import at_its_limit, span


@dataclass(frozen=True, slots=True)
class Attempt:
    who: Sheet
    trait: Trait
    die: int | None
    bonus: int
    needs: int  # the lowest total that succeeds
    gain: Node
    consolation: Node
    room: int  # up to its cap

    @property
    def chance(self) -> Fraction:
        if not self.room:
            return Fraction(0)
        if not self.die:
            return Fraction(1)
        succeeding_faces = self.die + 1 - self.needs + self.bonus
        return Fraction(max(0, min(self.die, succeeding_faces)), self.die)

    @property
    def dice(self) -> str:
        return f"d{self.die}{plus(self.bonus)}" if self.die else ""

    @property
    def stakes(self) -> str:
        if not self.room:
            return msg("at its cap, so it can't rise")
        if self.die:
            return msg("needs {needs} · {chance}", needs=self.needs, chance=percent(self.chance))
        return msg("adds {gain}", gain=self.adds)

    @property
    def adds(self) -> str:
        """What a success adds, in words."""
        return self._in_words(self.gain)

    @property
    def adds_on_failure(self) -> str:
        """Empty, if a failure adds nothing."""
        return self._in_words(self.consolation) if self.die and max(self._amounts(self.consolation)) else ""

    def kept(self, amount: int) -> int:
        """The part of a rolled gain that counts. A check never lowers a trait, nor passes its cap."""
        return max(0, min(amount, self.room))

    def _amounts(self, gain: Node) -> set[int]:
        return set(map(self.kept, ways_of(gain)))

    def _in_words(self, gain: Node) -> str:
        amounts = self._amounts(gain)
        if len(amounts) == 1:
            return msg("{amount}", amount=min(amounts)) if max(amounts) else msg("nothing")
        if amounts == ways_of(gain).keys():
            return shown(gain)
        return msg("{dice} (counts as {range})", dice=shown(gain), range=span(min(amounts), max(amounts)))

    def gains(self) -> dict[int, Fraction]:
        """The chance of each gain."""
        chances: defaultdict[int, Fraction] = defaultdict(Fraction)
        for node, chance in ((self.consolation, 1 - self.chance), (self.gain, self.chance)):
            ways = ways_of(node)
            every = sum(ways.values())
            for amount, n in ways.items():
                chances[self.kept(amount)] += chance * Fraction(n, every)
        return {amount: chance for amount, chance in sorted(chances.items()) if chance}


def attempt_of(table: Table, who: Sheet, trait: Trait, rule: Check) -> Attempt:
    row = cost_row(table, trait, "roll") if rule.die and not table.rules.stake else None
    scope = Scope(
        table, who, trait, cost=step_cost(who, trait, row, trait.rating + 1) if row else trait.rating
    )
    bonus = scope.value(rule.bonus) if rule.die else 0
    needs = scope.value(rule.needs) if rule.die else 0
    gain = scope.dice(rule.gain)
    consolation = scope.dice(rule.gain_on_failure)
    highest = trait.at(bounded(trait.rating + max(1, *ways_of(gain), *ways_of(consolation))))
    room = max(0, cap_for(table, who, highest) - trait.rating)
    return Attempt(who, trait, rule.die, bonus, needs, gain, consolation, room)


def _check_words(attempt: Attempt, face: int) -> str:
    rolled: int | str = face
    if attempt.bonus:
        rolled = msg(
            "{face}{bonus} = {total}", face=face, bonus=plus(attempt.bonus), total=face + attempt.bonus
        )
    return msg(
        "{rolled}, needed {needs} ({chance})",
        rolled=rolled,
        needs=attempt.needs,
        chance=percent(attempt.chance),
    )


def roll_attempt(draft: Draft, attempt: Attempt, near_miss: int = 0) -> int:
    """Roll it, say how it went, and return the gain."""
    who = attempt.who
    trait = draft.now(who.owner).traits.get(attempt.trait.key, attempt.trait)
    if not attempt.room:
        draft.say(at_its_limit(msg("✗ {trait} stays {rating}", trait=trait.name, rating=trait.rating)))
        return 0
    draft.rolling_for(who.owner, trait.key)
    check_words = ""
    short_by = 0
    if attempt.die:
        face = draft.roll(attempt.die)
        short_by = attempt.needs - face - attempt.bonus
        check_words = _check_words(attempt, face)
    amount, gain_words = roll_gain(draft, attempt.gain if short_by <= 0 else attempt.consolation)
    new = raised(draft, who, trait, attempt.kept(amount))
    if new > trait.rating:
        change = msg("✓ {growth}", growth=draft.grow(who, trait, new))
    else:
        change = msg("✗ {trait} stays {rating}", trait=trait.name, rating=trait.rating)
    outcome = at_its_limit(change) if new < trait.rating + amount else change
    draft.say(joined(" · ", [outcome, check_words, gain_words]))
    if new == trait.rating and 0 < short_by <= near_miss:
        draft.highlight(
            "near-miss",
            msg("{who} missed {trait} by {margin}", who=who.name, trait=trait.name, margin=short_by),
        )
    elif new == trait.rating:
        draft.highlight("setback", msg("{who}: {trait} did not grow", who=who.name, trait=trait.name))
    draft.table.game.follow_up(draft)
    return new - trait.rating


def attempt_odds(attempt: Attempt, note: str) -> Odds:
    who = attempt.who
    trait = attempt.trait
    chances = attempt.gains()
    bars = tuple(Bar(f"+{amount}" if amount else "No gain", chance) for amount, chance in chances.items())
    rises = percent(1 - chances.get(0, Fraction()))
    stakes = f"{attempt.dice} · needs {attempt.needs}" if attempt.die else f"Adds {attempt.adds}"
    if not attempt.room:
        stakes = "At its cap"
        note = ""
    results = section("Each result", (f"{bar.label}: {percent(bar.chance)}" for bar in bars))
    title = f"{who.name}: odds of a check on {trait.name} {trait.rating}"
    return Odds(text(title, [f"{stakes} · {rises} to rise", note], [results]), "Gain", bars)
