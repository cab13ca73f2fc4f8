"""How many sessions a rating will take, from the ruleset's own mechanics.

Each session brings `pace` points or ticks. What is bought is there once the points for it are. What is rolled
for gets one try in each session, with all that is held. Its chances are carried forward exactly, over every
state that the character could be in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, islice

from ..basics import limits
from ..basics.refusal import Refusal
from ..basics.words import count, figure, one_of, text
from ..dice.chance import Bar, Odds
from ..mechanics import stake
from ..mechanics.advance import Step
from ..mechanics.check import Attempt, attempt_of
from ..mechanics.convert import becomes_at_once
from ..mechanics.goals import command_to_raise, rule_to_buy, step_toward
from ..mechanics.lessons import can_study
from ..mechanics.saving import first_shortfall, is_reached, pools_to_save
from ..mechanics.tick import is_ticked
from ..play.describe import amount_of
from ..play.scope import awarded_pools
from ..play.table import Table
from ..state.sheet import Sheet, Trait

HORIZON = 200
_MOST_STATES = 150_000
_MOST_BARS = 24
_TICKS = "ticks on it"

State = tuple[int, int]  # the rating, and the points or the tick held
Moves = Callable[[State], list[tuple[State, float]]]


@dataclass(frozen=True, slots=True)
class Forecast:
    reached: list[float]  # the chance of being there after 1, 2, … sessions; empty if it can be bought now
    unit: str
    missing: str = ""  # for what is bought, the points still to come

    def session_for(self, share: float) -> int | None:
        if not self.reached:
            return 0
        return next((n for n, chance in enumerate(self.reached, 1) if chance >= share - 1e-9), None)


def _step(table: Table, who: Sheet, trait: Trait, goal: int) -> Step:
    """A trait with no other way to grow may still have lessons."""
    try:
        return step_toward(table, who, trait, goal)
    except Refusal:
        lesson = next(
            (r for r in (table.rules.research, table.rules.train) if r and can_study(table, r, trait)), None
        )
        if lesson is None:
            raise
        return attempt_of(table, who, trait, lesson)


def shortfall(
    table: Table, who: Sheet, trait: Trait, goal: int, pool: str | None = None
) -> tuple[str, int] | None:
    """For what is bought: the pool to fill, and by how much. None for what is rolled for."""
    rule = rule_to_buy(table, who, trait)
    if rule is None:
        return None
    pools = [pool] if pool else pools_to_save(table, trait, rule)
    return first_shortfall(table, who, trait, goal, pools)


def paced_pool(table: Table, who: Sheet, trait: Trait, goal: int) -> str | None:
    """The pool whose pace matters; None where it is ticks."""
    if short := shortfall(table, who, trait, goal):
        return short[0]
    return None if isinstance(_step(table, who, trait, goal), Attempt) else stake.pool_of(table)


def as_awarded(table: Table, who: Sheet, trait: Trait, pool: str | None) -> str | None:
    """For what is bought, an awarded pool that turns into this one by itself; or else this one."""
    feeders = (key for key in awarded_pools(table) if becomes_at_once(table, key) == pool)
    return next(feeders, pool) if rule_to_buy(table, who, trait) else pool


def _arrivals(pace: Fraction) -> Iterator[int]:
    """A pace of 1.5 brings 1, 2, 1, 2, …"""
    return (int(pace * n) - int(pace * (n - 1)) for n in range(1, HORIZON + 1))


def _moves(table: Table, who: Sheet, trait: Trait, goal: int, pool: str | None) -> Moves:
    @cache
    def moves(state: State) -> list[tuple[State, float]]:
        rating, held = state
        now = replace(
            who, traits={**who.traits, trait.key: trait.at(rating)}, pools={**who.pools, pool or "": held}
        )
        try:
            step = _step(table, now, trait.at(rating), goal)
        except Refusal:
            return [(state, 1.0)]
        if isinstance(step, Attempt):
            return (
                [((rating + gain, 0), float(chance)) for gain, chance in step.gains().items()]
                if held
                else [(state, 1.0)]
            )
        assert isinstance(step, stake.Target)  # what is bought has a shortfall instead
        bet = stake.most_stake(table, now)
        chance = float(stake.chance_at(table, now, bet, step.needed))
        return [
            ((step.new, held - bet), chance),
            ((rating, held - stake.loss_of(table, now, bet)), 1 - chance),
        ]

    return moves


def _calculated(
    table: Table, trait: Trait, goal: int, held: int, pace: Fraction, moves: Moves
) -> list[float]:
    states = {(trait.rating, held): 1.0}
    done = 0.0
    reached = []
    work = 0
    for gained in _arrivals(pace):
        following: defaultdict[State, float] = defaultdict(float)
        for (rating, points), share in states.items():
            for state, chance in moves((rating, min(points + gained, limits.POOL))):
                work += 1
                if is_reached(table, trait.at(state[0]), goal):
                    done += share * chance
                elif share * chance > 1e-13:
                    following[state] += share * chance
        states = following
        reached.append(done)
        if done > 0.99 or work > _MOST_STATES:
            break
    return reached


def forecast(
    table: Table, who: Sheet, trait: Trait, goal: int, pace: Fraction, pool: str | None = None
) -> Forecast:
    """The pace is that of `pool`, or else of `paced_pool`."""
    if short := shortfall(table, who, trait, goal, pool):
        saved, missing = short
        totals = list(accumulate(_arrivals(pace))) if missing else []
        waits = sum(total < missing for total in totals)
        reached = [float(total >= missing) for total in totals[: waits + 1]]
        return Forecast(reached, table.game.pool(saved).label, amount_of(table, who, saved, missing))
    pool = paced_pool(table, who, trait, goal)
    held = who.pool(pool) if pool else int(is_ticked(who, trait))
    reached = _calculated(table, trait, goal, held, pace, _moves(table, who, trait, goal, pool))
    return Forecast(reached, table.game.pool(pool).label if pool else _TICKS)


def pace_words(pace: Fraction, unit: str) -> str:
    if pace == 1:
        unit = "tick on it" if unit == _TICKS else one_of(unit)
    return f"{figure(int(pace)) if pace == int(pace) else float(round(pace, 2))} {unit} a session"


def forecast_odds(
    table: Table, who: Sheet, trait: Trait, goal: int, result: Forecast, pace: Fraction, source: str
) -> Odds:
    def line(label: str, share: float) -> str:
        sessions = result.session_for(share)
        if sessions is None:
            return f"{label}: not within {count(len(result.reached), 'session')}"
        return f"{label}: {count(sessions, 'session')} from now, by session {table.session + sessions}"

    title = f"{who.name}: how long until {trait.name} {goal}?"
    if not result.reached:
        command = command_to_raise(table, who, trait)
        return Odds(text(title, [f"No wait: it is within reach now. `{command}` asks for it."]), "", ())
    at_pace = f"At {pace_words(pace, result.unit)}, {source}."
    if result.missing:
        lines = [
            line("Within reach", 1),
            f"{result.missing} missing. {at_pace} It assumes that none is spent.",
        ]
    else:
        lines = [
            line("Half would get there", 0.5),
            line("Nine in ten", 0.9),
            f"{at_pace} It assumes one try in each session, with all that is held.",
        ]
    every = -(-len(result.reached) // _MOST_BARS)
    shown = islice(enumerate(result.reached, 1), (len(result.reached) - 1) % every, None, every)
    bars = tuple(
        Bar(
            str(n),
            Fraction(min(chance, 1)).limit_denominator(10**6),
            singled_out=n == result.session_for(0.5),
        )
        for n, chance in shown
    )
    return Odds(text(title, lines), "Sessions from now", bars)
