"""A forecast agrees with simply playing the engine many times."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.play.lookup import find_trait
from hearthkeeper.engine.reports.forecast import forecast
from tests.play import GM, Play

RUNS = 200


def sessions_until(start, trait, goal, pool, pace, rng):
    play = Play(start.table.rules.key, dice=rng)
    play.table = start.table
    for session in range(1, 200):
        if pool:
            play.do("award", by=GM, character="Cujo", pool=pool, amount=pace)
        else:
            play.do("tick", by=GM, character="Cujo", trait=trait)
        with suppress(Refusal):
            play.do("advance", trait=trait)
        if play.rating(trait) >= goal:
            return session
        play.do("session start", by=GM)


@pytest.mark.parametrize(
    ("system", "trait", "rating", "goal", "pool", "pace"),
    [
        ("wod", "Brawl", 2, 4, "bp", 2),
        ("exalted", "Melee", 2, 4, "bp", 1),
        ("hearth", "Dodge", 50, 60, None, 1),
        ("coc7", "Listen", 60, 70, None, 1),
        ("v5", "Strength", 2, 4, "xp", 4),
    ],
)
def test_a_forecast_agrees_with_play(system, trait, rating, goal, pool, pace):
    start, rng = Play(system).add(traits=f"{trait} {rating}"), random.Random(7)
    told = forecast(
        start.table, start.sheet(), find_trait(start.table, start.sheet(), trait), goal, Fraction(pace)
    )
    played = [sessions_until(start, trait, goal, pool, pace, rng) for _ in range(RUNS)]
    for share in (0.5, 0.9):
        session = told.session_for(share)
        assert sum(n <= session for n in played) / RUNS > share - 0.07
        assert sum(n < session for n in played) / RUNS < share + 0.07
