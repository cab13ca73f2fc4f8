"""The published figures, and icepool as an oracle over a wide grid."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from hearthkeeper.engine import percent
from hearthkeeper.engine.dice.open_ended import chance_to_beat, chance_to_reach
from hearthkeeper.engine.dice.plain import parse_plain
from hearthkeeper.engine.dice.pool import PoolDice
from hearthkeeper.engine.dice.sums import chance_of_a_one
from hearthkeeper.engine.dice.under import UnderDie
from hearthkeeper.engine.mechanics.check import attempt_of
from hearthkeeper.engine.mechanics.earn import Chance
from hearthkeeper.engine.mechanics.stake import chance_at
from hearthkeeper.engine.play.scope import Scope
from hearthkeeper.engine.ruleset.working import ways_of
from hearthkeeper.engine.systems.doctor_who.growth import success_chance
from tests.play import Play


def growth_roll(bonus, difficulty):
    play = Play("doctor-who").add()
    return Chance(play.table, play.sheet(), play.table.rules.earn["adventure"], difficulty, bonus - 1)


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
    play = Play(system).add().set(auto_success=auto)
    assert figure(chance_at(play.table, play.sheet(), dice - 1, needed)) == expected


def test_other_published_figures():
    assert [figure(success_chance(growth_roll(4, scale))) for scale in (9, 12, 15)] == [
        83.3333,
        41.6667,
        8.3333,
    ]
    assert [figure(chance_to_reach(target - 7)) for target in (12, 19, 3)] == [60, 9, 90]
    assert figure(chance_to_beat(6 - 5)) == 53.5455


@pytest.mark.parametrize(
    "pool",
    [(10, 8, 10, 0), (10, 7, 0, 10), (10, 8, 8, 0), (10, 6, 9, 0), (6, 5, 0, 0), (6, 4, 6, 0), (12, 2, 0, 7)],
    ids=str,
)
def test_pools_agree_with_icepool(pool):
    (sides, target, again, double), most, total = pool, 14, 0

    def worth(face):
        return icepool.Again + 1 if 0 < again <= face else 2 if 0 < double <= face else int(face >= target)

    die = icepool.d(sides).map(worth, again_depth=most)
    for dice in range(1, 41):
        total = (die + total).clip(None, most)
        for needed in range(most + 1):
            assert PoolDice(*pool).chance(dice, needed) == total.probability(">=", needed)


@pytest.mark.parametrize("edge", range(-2, 3))
@pytest.mark.parametrize(("sides", "tens"), [(20, False), (100, True)])
def test_an_edge_agrees_with_rolling_every_face(sides, tens, edge):
    die, extra = UnderDie(sides, edge, tens), range(1, 11 if tens else sides + 1)
    rolls = map(iter, product(range(1, sides + 1), *[extra] * abs(edge)))
    assert Counter(die.roll(lambda _, faces=faces: next(faces))[0] for faces in rolls) == die.ways()


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("1d20+5", icepool.d20 + 5),
        ("1d8 + 1d4", icepool.d8 + icepool.d4),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("3d20kl1-1d4", icepool.d20.lowest(3, 1) - icepool.d4),
        ("-2d6+d%", icepool.d100 - 2 @ icepool.d6),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_plain_dice_agree_with_icepool(typed, die):
    dice = parse_plain(typed)
    assert dice.range == (die.min_outcome(), die.max_outcome())
    assert all(dice.chance(n) == die.probability(">=", n) for n in range(-15, 105))


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("2d10+10", 2 @ icepool.d10 + 10),
        ("max(1, 1d6 - 2)", (icepool.d6 - 2).clip(1, None)),
        ("1d6 / 2 + floor(1d8 / 3) * 2", (icepool.d6 + 1) // 2 + icepool.d8 // 3 * 2),
        ("if(1d4 = 4, 1d6, 0)", (icepool.d4 == 4).if_else(icepool.d6, 0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_gains_agree_with_icepool(formula, die):
    play = Play("custom").add()
    ways = ways_of(Scope(play.table, play.sheet()).dice(formula))
    assert {n: Fraction(w, sum(ways.values())) for n, w in ways.items()} == {
        n: die.probability(n) for n in die
    }


def test_hearth_checks_agree_with_icepool():
    for intelligence in (1, 10, 17):
        play = Play("hearth").add(traits=f"INT {intelligence}, Dodge 1")
        total, dodge = icepool.d100 + (intelligence + 1) // 2, play.sheet().trait("Dodge")
        for rating in range(125):
            assert attempt_of(
                play.table, play.sheet(), dodge.at(rating), play.table.rules.develop
            ).chance == total.probability(">", rating)


def test_the_ladder_and_setbacks_agree_with_icepool():
    for bonus in range(-6, 22):
        margin, roll = 2 @ icepool.d6 + bonus - 12, growth_roll(bonus, 12)
        ours = Counter({prize.result: chance for prize, chance in roll.prizes.items()})
        assert ours["Fantastic"] == margin.probability(">=", 9)
        assert ours["Disastrous"] == margin.probability("<=", -9)
        assert success_chance(roll) == margin.probability(">=", 0)
        assert sum(ours.values()) == 1
    for dice in ([4, 4], [6, 6, 8], [4, 6, 8, 10, 12], [12] * 12):
        assert chance_of_a_one(dice) == icepool.lowest(*map(icepool.d, dice)).probability(1)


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
