"""The chance at every bet, for `/odds`."""

from fractions import Fraction

from ..basics import limits
from ..basics.refusal import Refusal
from ..basics.words import count, section, text
from ..dice.chance import Bar, Odds, percent
from ..play.table import Table
from ..state.sheet import Sheet, Trait
from .stake import Target, chance_at, is_waiting, most_stake, pool_of, takes_bets

_GOALS = (Fraction(1, 2), Fraction(3, 4), Fraction(9, 10))
_ALL_BUT_SURE = Fraction(999, 1000)
_EITHER_SIDE = 2
_MOST_WORK = 60_000  # bets × successes needed


def _around(held: int, stake: int, every: range) -> list[int]:
    """The bets to show first. What is held or staked may lie past the end of the list."""
    beside = (amount for amount in every if abs(amount - held) <= _EITHER_SIDE)
    return sorted({*beside, held, stake})


def bet_odds(table: Table, who: Sheet, trait: Trait, target: Target, bet: int | None) -> Odds:
    if bet is not None and not 0 <= bet <= limits.NUMBER:
        raise Refusal(f"Give a `bet` from 0 to {limits.NUMBER:,}.")
    held = most_stake(table, who)
    label = table.game.pool(pool_of(table)).label
    chances: list[Fraction] = []
    for stake in range(min(limits.NUMBER, _MOST_WORK // target.needed) + 1):
        chances.append(chance_at(table, who, stake, target.needed))
        if chances[-1] > _ALL_BUT_SURE or (chances[-1] >= _GOALS[-1] and stake >= max(held, bet or 0)):
            break

    def goal_line(goal: Fraction) -> str:
        stake = next((stake for stake, chance in enumerate(chances) if chance >= goal), None)
        if stake is None:
            return f"{goal * 100}%: out of reach, even with {len(chances) - 1:,} {label}"
        if stake > held:
            return f"{goal * 100}%: bet {stake}, {stake - held} more {label}"
        return f"{goal * 100}%: bet {stake}, in reach"

    stake = held if bet is None else bet
    notes = {held: " ← all you have"}
    if stake != held:
        notes[stake] = " ← your bet"

    def bet_line(amount: int) -> str:
        chance = chances[amount] if amount < len(chances) else chance_at(table, who, amount, target.needed)
        return f"{amount} {label}: {percent(chance)}{notes.get(amount, '')}"

    every = range(len(chances))
    around = _around(held, stake, every)
    others = [amount for amount in every if amount not in around]
    words = text(
        f"{who.name}: odds of {trait.name} {trait.rating} → {target.new}",
        [
            (
                f"Needs {count(target.needed, 'success', 'successes')} ({target.why}). "
                f"{who.name} has {held} {label}."
            ),
            f"With {stake} {label} staked: {percent(chance_at(table, who, stake, target.needed))}",
            "" if takes_bets(table, who) else f"Bets are off here: an advance stakes all {label}.",
            f"{who.name} must wait for the next session to roll." if is_waiting(table, who) else "",
        ],
        [
            section("Around what you hold", map(bet_line, around)),
            section("Smallest bet for", map(goal_line, _GOALS)),
            section("Other bets", map(bet_line, others)),
        ],
    )
    bars = tuple(Bar(str(n), chance, n <= held, n == bet) for n, chance in enumerate(chances))
    return Odds(words, f"{label} staked", bars)
