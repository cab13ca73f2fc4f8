"""What a `difficulty` means with a pool's dice typed by hand, and where it would mean nothing."""

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.mechanics.rolls.difficulty import takes_a_difficulty
from hearthkeeper.engine.systems import GAMES
from tests.play import Play


@pytest.mark.parametrize(
    ("system", "difficulty", "dice", "result"),
    [
        ("wod", "3", [1, 2, 3, 2, 3], "Failure, 11 (0 successes)"),
        ("wod", "3", [8, 10, 1, 1, 1, 9], "Success, 21 (3 successes)"),
        ("exalted", "6", [10, 10, 10, 1, 1], "Success, 32 (6 successes)"),
        ("v20", "3", [2, 2, 3, 2, 3], "Success, 12 (2 successes)"),
        ("v20", "9", [8, 8, 8, 8, 8], "Failure, 40 (0 successes)"),
        ("wod", "30", [7, 7, 7, 7, 7], "Success, 35 (0 successes)"),
        ("v20", "11", [2, 2, 3, 2, 3], "Success, 12 (0 successes)"),
    ],
)
def test_a_pools_dice_take_the_pools_difficulty_or_a_larger_total(system, difficulty, dice, result):
    outcome = Play(system).add().do("roll", what="5d10", difficulty=difficulty, dice=dice)
    assert outcome.text.title.startswith(result)


@pytest.mark.parametrize(
    ("system", "sides"), [("wod", 10), ("v20", 10), ("exalted", 10), ("shadowrun5", 6), ("mouse-guard", 6)]
)
def test_the_odds_are_those_of_the_games_own_roll(system, sides):
    play = Play(system).add()
    typed, own = (play.terms("roll", what=what, difficulty="3").text for what in (f"5d{sides}", "5"))
    assert typed.lines[0] == own.lines[0]


@pytest.mark.parametrize(
    ("system", "what"), [("wod", "5d10+1"), ("wod", "5d6"), ("wod", "1d10"), ("blades", "2d6")]
)
def test_other_dice_still_reach_for_a_total(system, what):
    assert "needs 7 ·" in str(Play(system).add().terms("roll", what=what, difficulty="7").text)


def test_a_named_difficulty_is_the_pools():
    play = Play("wod").adopt('name = "Ours"\nextends = "wod"\nroll.levels = { hard = 3 }').add()
    assert "needs 3 successes" in str(play.terms("roll", what="5d10", difficulty="hard").text)


def test_which_games_have_no_use_for_a_difficulty():
    without = {key for key, game in GAMES.items() if not takes_a_difficulty(game.book)}
    assert without == {"blades", "dungeon-world"}


@pytest.mark.parametrize(("system", "what"), [("blades", "Prowl"), ("dungeon-world", "Strength")])
def test_a_difficulty_that_would_change_nothing_is_refused(system, what):
    play = Play(system).add()
    play.terms("roll", what=what)
    with pytest.raises(Refusal, match="would change nothing"):
        play.terms("roll", what=what, difficulty="2")


@pytest.mark.parametrize(
    "rule",
    [
        'roll.results = [{ name = "Six", when = "best = 6" }]',
        'roll.results = [{ name = "Clean", when = "margin > 0" }, { name = "Messy" }]',
        'counters.passes = { on_roll = "success" }',
        "second_chances.push = {}",
    ],
)
def test_a_difficulty_that_anything_rests_on_is_taken(rule):
    play = Play("blades").adopt(f'name = "Ours"\nextends = "blades"\n{rule}').add(traits="Prowl 2")
    assert "needs 2 successes" in str(play.terms("roll", what="Prowl", difficulty="2").text)
