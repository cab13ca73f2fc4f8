"""Earn: an event or a roll fills a pool."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..basics.names import did_you_mean, loose, quote
from ..basics.refusal import Refusal
from ..basics.words import Section, choices, listing, plus, section, text
from ..dice.chance import percent
from ..play.describe import amount_of
from ..play.draft import Draft, require_room
from ..play.scope import Scope
from ..play.table import Table
from ..play.terms import Scene, Terms
from ..ruleset.formula import Node, number
from ..ruleset.growth_format import Earn
from ..ruleset.working import rolled, shown, ways_of
from ..state.sheet import Sheet, Trait
from .gains import give

RESULTS = "results"
MOST_PRIZES = 12


@dataclass(frozen=True, slots=True)
class Prize:
    result: str
    gives: tuple[tuple[str, int], ...]

    def words(self, table: Table, who: Sheet) -> str:
        receivers = ((table.rules.receiver(name), amount) for name, amount in self.gives)
        parts = [
            f"{r.name} {n:+}" if isinstance(r, Trait) else amount_of(table, who, r, n) for r, n in receivers
        ]
        return listing(parts) or "nothing"


@dataclass(frozen=True)
class Chance:
    """One character's roll for points."""

    table: Table
    who: Sheet
    rule: Earn
    level: int = 0
    extra: int = 0

    @cached_property
    def dice(self) -> Node:
        return Scope(self.table, self.who, level=self.level).dice(self.rule.dice or 0)

    @cached_property
    def bonus(self) -> int:
        return Scope(self.table, self.who).value(self.rule.bonus) + self.extra

    def prize(self, total: int) -> Prize:
        scope = Scope(self.table, self.who, total=total, margin=total - self.level, level=self.level)
        result = next((result for result in self.rule.results if scope.value(result.when)), None)
        gives = {**self.rule.gives, **(result.gives if result else {})}
        amounts = ((name, scope.value(formula)) for name, formula in gives.items())
        return Prize(result.name if result else "", tuple((name, n) for name, n in amounts if n))

    @cached_property
    def prizes(self) -> dict[Prize, Fraction]:
        """Each with its exact chance, from the highest roll down."""
        ways, found = ways_of(self.dice), dict[Prize, int]()
        for face, n in sorted(ways.items(), reverse=True):
            prize = self.prize(face + self.bonus)
            found[prize] = found.get(prize, 0) + n
        return {prize: Fraction(n, sum(found.values())) for prize, n in found.items()}

    def require_room(self) -> "Chance":
        """Refuse before any die, if the best prize would overfill a pool."""
        for name, amount in (gift for prize in self.prizes for gift in prize.gives):
            if name in self.table.rules.pools and amount > 0:
                require_room(self.table, self.table.holder(self.who, name), name, amount)
        return self

    def odds_lines(self) -> list[str]:
        each = [
            (", ".join(filter(None, [p.result, p.words(self.table, self.who)])), c)
            for p, c in self.prizes.items()
        ]
        if len(each) > 2 and len({chance for _, chance in each}) == 1 and not self.rule.results:
            return [f"From {each[-1][0]} to {each[0][0]}, each {percent(each[0][1])}"]
        if len(each) > MOST_PRIZES:
            return [f"From {each[-1][0]} to {each[0][0]}"]
        return [f"{words}: {percent(chance)}" for words, chance in each]

    def roll(self, draft: Draft) -> tuple[int, str]:
        """The total, and the roll in words."""
        faces: list[int] = []

        def one(sides: int) -> int:
            faces.append(draft.roll(sides))
            return faces[-1]

        total = rolled(self.dice, one) + self.bonus
        seen = (
            " + ".join(map(str, faces))
            if self.dice.op == "dice"
            else f"{shown(self.dice)} with {', '.join(map(str, faces))}"
        )
        return total, seen + plus(self.bonus) + (f" = {total}" if seen != str(total) or self.bonus else "")


def pay(draft: Draft, who: Sheet, gives: Mapping[str, int]) -> list[str]:
    return give(draft, who, gives, Scope(draft.table, who))


def counted_results(table: Table, who: Sheet, session: int = 0) -> list[dict[str, Any]]:
    """The play results that count toward a roll earned in that session."""
    return [row for row in who.mark(RESULTS, ()) if row.get("session", 1) <= (session or table.session)]


def worth(table: Table, result: str) -> int:
    return next((r.counts for r in table.rules.roll.results if r.name == result), 0)


def count_result(draft: Draft, who: Sheet, result: str, roll: str) -> None:
    row = {"result": result, "roll": roll, **({"session": draft.session} if draft.session > 1 else {})}
    draft.mark(who, RESULTS, [*who.mark(RESULTS, ()), row])


def clear_results(draft: Draft, who: Sheet) -> None:
    later = [row for row in who.mark(RESULTS, ()) if row.get("session", 1) > draft.session]
    draft.mark(who, RESULTS, later or None)


def level_of(rule: Earn, typed: str | None, option: str = "level") -> tuple[str, int]:
    if not rule.levels and typed is None:
        return "", 0
    for name, level in rule.levels.items():
        if typed and loose(typed) in (loose(name), loose(name.split()[-1])):
            return name, level
    if not rule.levels:
        raise Refusal(f"{rule.label} has no levels. Leave `{option}` out.")
    fault = f"{quote(typed)} is not a {option}" if typed else f"{rule.label} needs a `{option}`"
    raise Refusal(f"{fault}. Use {choices(rule.levels)}.")


def rule_named(table: Table, typed: str) -> Earn:
    rules = table.rules.earn
    if found := next(
        (rule for key, rule in rules.items() if loose(typed) in (loose(key), loose(rule.label))), None
    ):
        return found
    raise Refusal(
        f"Nothing is earned by {quote(typed)} here.{did_you_mean(typed, rules)} Use {choices(rules)}."
    )


def earn(scene: Scene, what: str, level: str | None = None) -> Terms:
    table, rule = scene.table, rule_named(scene.table, what)
    name, height = level_of(rule, level)
    title = rule.label + (f" ({name})" if name else "")

    def chance_of(who: Sheet) -> Chance:
        rows = counted_results(table, who, scene.session) if rule.counted else []
        return Chance(table, who, rule, height, sum(worth(table, row["result"]) for row in rows))

    def offer(chance: Chance) -> Section:
        dice = [f"Rolls {shown(chance.dice)}{plus(chance.bonus)}"] if chance.dice != number(0) else []
        return section(chance.who.name, [*dice, *chance.odds_lines()])

    def settle(draft: Draft) -> str:
        for chance in chances:
            who, (total, faces) = chance.who, chance.roll(draft)
            prize = chance.prize(total)
            draft.heading(f"{who.name}: {prize.result}" if prize.result else who.name)
            draft.say(
                f"🎲 {faces}" if chance.dice.op != "number" else "",
                *pay(draft, who, dict(prize.gives)) or ["Nothing."],
            )
            if rule.counted:
                clear_results(draft, who)
            draft.highlight(
                "award" if prize.gives else "setback", f"{who.name}: {prize.words(table, who)} from {title}"
            )
            table.game.follow_up(draft)
        one = f": {prize.words(table, who)}" if len(chances) == 1 else ""
        return f"{scene.name}'s {title}{one}"

    chances = [chance_of(who).require_room() for who in scene.everyone]
    return Terms(scene, text(f"{scene.name} asks for {title}", (), map(offer, chances)), settle)
