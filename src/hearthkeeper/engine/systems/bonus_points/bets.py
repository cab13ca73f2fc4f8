"""The chance at every bet, for `/odds`."""

from fractions import Fraction

from ... import limits
from ...odds import Bar, Odds, percent
from ...refusal import Refusal
from ...sheet import Sheet
from ...table import Table
from ...traits import find_trait
from ...words import count, section, text
from .advance import chance_at, is_waiting, target_of

_GOALS = (Fraction(1, 2), Fraction(3, 4), Fraction(9, 10))
_ALL_BUT_SURE = Fraction(999, 1000)


def bet_odds(table: Table, who: Sheet, name: str | None, bet: int | None) -> Odds:
    if not name:
        raise Refusal("Name the `trait` that you are thinking of raising.")
    if bet is not None and not 0 <= bet <= limits.POINTS:
        raise Refusal(f"Give a `bet` from 0 to {limits.POINTS:,}.")
    trait, held = find_trait(table, who, name), who.pool("bp")
    target = target_of(table, who, trait)
    chances: list[Fraction] = []
    for stake in range(limits.POINTS + 1):
        chances.append(chance_at(table, stake, target.needed))
        if chances[-1] > _ALL_BUT_SURE or (chances[-1] >= _GOALS[-1] and stake >= max(held, bet or 0)):
            break

    def goal_line(goal: Fraction) -> str:
        stake = next((stake for stake, chance in enumerate(chances) if chance >= goal), None)
        if stake is None:
            return f"{goal * 100}%: out of reach, even with {limits.POINTS:,} BP"
        return f"{goal * 100}%: bet {stake}" + (f", {stake - held} more BP" if stake > held else ", in reach")

    stake = held if bet is None else bet
    table_lines = [
        f"{n} BP: {percent(c)}{' ← all you have' if n == held else ''}" for n, c in enumerate(chances)
    ]
    words = text(
        f"{who.name}: odds of {trait.name} {trait.rating} → {target.new}",
        [
            f"Needs {count(target.needed, 'success', 'successes')} ({target.why}). {who.name} has {held} BP.",
            f"With {stake} BP staked: {percent(chance_at(table, stake, target.needed))}",
            "Bets are off here: an advance stakes all BP." if table.option("bets") == "off" else "",
            f"{who.name} must wait for the next session to roll." if is_waiting(table, who) else "",
        ],
        [section("Smallest bet for", map(goal_line, _GOALS)), section("Every bet", table_lines)],
    )
    bars = tuple(Bar(str(n), chance, n <= held) for n, chance in enumerate(chances))
    return Odds(words, "BP staked", bars)
