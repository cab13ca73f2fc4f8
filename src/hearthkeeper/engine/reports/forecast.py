"""How many sessions a rating will take, from the ruleset's own mechanics.

Each session brings `pace` points or ticks, and then one try with all that is held. The chances are carried
forward exactly, over every state that the character could be in. Where a rule can read or change more than
the rating and the pool, the engine itself is played instead, with the dice that the caller brings.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import islice

from ..actions.awards import awarded_pools
from ..basics import limits
from ..basics.refusal import Refusal
from ..basics.words import count, text
from ..dice import Dice
from ..dice.chance import Bar, Odds
from ..mechanics import spend, stake
from ..mechanics.check import Attempt, attempt_of
from ..mechanics.goals import is_reached, step_toward
from ..mechanics.lessons import can_study
from ..mechanics.tick import is_ticked
from ..play.request import Request
from ..play.table import Table
from ..play.terms import propose, resolve
from ..state.sheet import Sheet, Trait

HORIZON = 200
RUNS = 100
_MOST_STATES = 150_000
_MOST_TRIES = 4000
_MOST_BARS = 24

State = tuple[int, int]  # the rating, and the points or the tick held
Moves = Callable[[State], list[tuple[State, float]]]


@dataclass(frozen=True, slots=True)
class Forecast:
    reached: list[float]  # the chance of being there after 1, 2, … sessions
    unit: str
    exact: bool = True

    def session_for(self, share: float) -> int | None:
        return next((n for n, chance in enumerate(self.reached, 1) if chance >= share - 1e-9), None)


def _step(table: Table, who: Sheet, trait: Trait, goal: int) -> stake.Target | Attempt | spend.Purchase:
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


def paced_pool(table: Table, who: Sheet, trait: Trait, goal: int) -> str | None:
    """The pool whose pace matters; None where it is ticks."""
    try:
        step = _step(table, who, trait, goal)
    except Refusal:
        if not ((way := spend.way_to_pay(table, who, trait)) and way[0].needs):
            raise
        return (awarded_pools(table) or way[0].pools)[0]
    if isinstance(step, spend.Purchase):
        return awarded_pools(table)[0] if step.rule.needs and awarded_pools(table) else step.pools[-1]
    return None if isinstance(step, Attempt) else stake.pool_of(table)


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
        if isinstance(step, spend.Purchase):
            return [((step.new, held - step.price) if held >= step.price else state, 1.0)]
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


def _simulated(
    table: Table, who: Sheet, trait: Trait, goal: int, pool: str, pace: Fraction, dice: Dice
) -> Forecast:
    ends: list[int] = []
    tries = 0
    rolled = False
    while len(ends) < RUNS and tries < _MOST_TRIES and (rolled or not ends):
        now = table
        end = HORIZON + 1
        for session, gained in enumerate(_arrivals(pace), 1):
            asks: dict[str, dict[str, int | str]] = {
                "award": {"pool": pool, "amount": gained},
                "advance": {"trait": trait.name, "category": trait.category},
            }
            for action, options in asks.items():
                with suppress(Refusal):
                    tries += 1
                    outcome = resolve(propose(now, Request(action, 0, True, who.owner, options)), dice)
                    now = now.after(outcome.changes)
                    rolled = rolled or bool(outcome.dice)
            if is_reached(table, trait.at(now.sheet(who.owner).rating(trait.name)), goal):
                end = session
                break
        ends.append(end)
    shares = [
        sum(end <= session for end in ends) / len(ends) for session in range(1, min(max(ends), HORIZON) + 1)
    ]
    return Forecast(shares, table.game.pool(pool).label, exact=not rolled)


def forecast(table: Table, who: Sheet, trait: Trait, goal: int, pace: Fraction, dice: Dice) -> Forecast:
    pool = paced_pool(table, who, trait, goal)
    way = spend.way_to_pay(table, who, trait)
    if pool and way and (way[0].needs or way[0].gives) and not stake.row_of(table, who, trait):
        return _simulated(table, who, trait, goal, pool, pace, dice)
    step = _step(table, who, trait, goal)
    if isinstance(step, spend.Purchase):
        held = step.held(table, who)
    elif pool:
        held = who.pool(pool)
    else:
        held = 1 if is_ticked(who, trait) else 0
    reached = _calculated(table, trait, goal, held, pace, _moves(table, who, trait, goal, pool))
    return Forecast(reached, table.game.pool(pool).label if pool else "ticks on it")


def pace_words(pace: Fraction, unit: str) -> str:
    return f"{float(round(pace, 2)):,.10g} {unit.replace('ticks', 'tick') if pace == 1 else unit} a session"


def forecast_odds(
    table: Table, who: Sheet, trait: Trait, goal: int, result: Forecast, pace: Fraction, source: str
) -> Odds:
    def line(label: str, share: float) -> str:
        sessions = result.session_for(share)
        if sessions is None:
            return f"{label}: not within {count(len(result.reached), 'session')}"
        return f"{label}: {count(sessions, 'session')} from now, by session {table.session + sessions}"

    lines = [
        line("Half would get there", 0.5),
        line("Nine in ten", 0.9),
        (
            f"At {pace_words(pace, result.unit)}, {source}. "
            "It assumes one try in each session, with all that is held."
        ),
        "" if result.exact else "From a simulation, so it may be a session out.",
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
    return Odds(text(f"{who.name}: how long until {trait.name} {goal}?", lines), "Sessions from now", bars)
