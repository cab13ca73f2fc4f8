"""The published figures, and icepool as an oracle over a wide grid."""

from fractions import Fraction

import icepool
import pytest

from hearthkeeper.engine import percent
from hearthkeeper.engine.systems.bonus_points.advance import chance_at
from hearthkeeper.engine.systems.bonus_points.pool import PoolDice
from hearthkeeper.engine.systems.doctor_who.ladder import chances, success_chance
from hearthkeeper.engine.systems.dwindle.setbacks import setback_chance
from hearthkeeper.engine.systems.fast_d10.die import chance_to_beat, chance_to_reach
from hearthkeeper.engine.systems.hearth.phase import check_of
from tests.play import Play


def figure(chance):
    return round(float(chance) * 100, 4)


@pytest.mark.parametrize(
    ("system", "auto", "dice", "needed", "expected"),
    [
        ("wod", "off", 1, 1, 30),
        ("wod", "off", 6, 3, 32.0301),
        ("wod", "off", 5, 7, 0.0912),
        ("wod", "on", 9, 3, 81.9562),
        ("exalted", "off", 3, 3, 19),
        ("exalted", "off", 4, 3, 33.04),
        ("exalted", "off", 8, 6, 20.9414),
        ("exalted", "on", 8, 6, 37.5976),
    ],
)
def test_bonus_point_figures(system, auto, dice, needed, expected):
    assert figure(chance_at(Play(system).set(auto_success=auto).table, dice - 1, needed)) == expected


def test_other_published_figures():
    assert [figure(success_chance(4, scale)) for scale in (9, 12, 15)] == [83.3333, 41.6667, 8.3333]
    assert [figure(chance_to_reach(target - 7)) for target in (12, 19, 3)] == [60, 9, 90]
    assert figure(chance_to_beat(6 - 5)) == 53.5455


@pytest.mark.parametrize("tens_again", [True, False])
def test_pools_agree_with_icepool(tens_again):
    target, most = (8 if tens_again else 7), 18
    ten = icepool.Again + 1 if tens_again else 2
    die, total = icepool.d10.map(lambda face: ten if face == 10 else int(face >= target), again_depth=most), 0
    for dice in range(1, 61):
        total = (die + total).clip(None, most)
        for needed in range(most + 1):
            assert PoolDice(target, tens_again).chance(dice, needed) == total.probability(">=", needed)


def test_hearth_checks_agree_with_icepool():
    for intelligence in (1, 10, 17):
        play = Play("hearth").add(traits=f"INT {intelligence}, Dodge 1")
        total, dodge = icepool.d100 + (intelligence + 1) // 2, play.sheet().trait("Dodge")
        for rating in range(125):
            assert check_of(play.table, play.sheet(), dodge.at(rating)).chance == total.probability(
                ">", rating
            )


def test_the_ladder_and_setbacks_agree_with_icepool():
    for bonus in range(-6, 22):
        margin, ours = 2 @ icepool.d6 + bonus - 12, chances(bonus, 12)
        assert ours["Fantastic"] == margin.probability(">=", 9)
        assert ours["Disastrous"] == margin.probability("<=", -9)
        assert success_chance(bonus, 12) == margin.probability(">=", 0)
        assert sum(ours.values()) == 1
    for dice in ([4, 4], [6, 6, 8], [4, 6, 8, 10, 12], [12] * 12):
        assert setback_chance(dice) == icepool.lowest(*map(icepool.d, dice)).probability(1)


@pytest.mark.parametrize("can_botch", [True, False])
def test_fast_d10_agrees_with_icepool(can_botch):
    die = icepool.d10.explode(depth=14)
    attacker, defender = (die.map({1: low}) if can_botch else die for low in (-2000, -1000))
    for lead in range(-35, 36):
        assert chance_to_reach(lead, can_botch) == attacker.probability(">=", lead)
        assert abs(chance_to_beat(lead, can_botch) - (attacker + lead > defender).probability(True)) < 1e-13


def test_percent_says_0_and_100_only_when_exact():
    shown = [percent(Fraction(n, 100_000)) for n in (0, 1, 99, 100, 6250, 32030, 99_900, 99_901, 100_000)]
    assert shown == ["0%", "<0.1%", "<0.1%", "0.1%", "6.3%", "32.0%", "99.9%", ">99.9%", "100%"]
