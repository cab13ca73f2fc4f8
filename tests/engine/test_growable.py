"""The ways to grow agree with the commands, and come in a useful order."""

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.engine.menus.growing import ways_to_grow
from hearthkeeper.engine.reports.growable import why_nothing_grows
from hearthkeeper.engine.systems import GAMES
from tests.commands import run, table_of_two
from tests.play import GM, Play


def ways(play):
    return ways_to_grow(play.table, play.sheet())


@pytest.mark.parametrize("system", GAMES)
def test_an_obstacle_is_what_the_command_would_say(system):
    play = table_of_two(system)
    found = ways(play)
    assert found == sorted(found, key=lambda way: bool(way.obstacle))
    for way in found[::4]:
        assert len(way.words) < 100
        try:
            run(play, way.action, trait=way.trait.name)
        except Refusal as refusal:
            assert way.obstacle == str(refusal)
        else:
            assert not way.obstacle


def test_goals_come_first_then_what_is_held_then_the_cheapest():
    play = Play("v5").add(traits="Brawl 2, Drive 5", xp=10)
    play.do("plan add", trait="Occult")
    found = ways(play)
    assert [way.trait.name for way in found[:2]] == ["Occult", "Brawl"]
    assert "Drive" not in [way.trait.name for way in found]


def test_the_characters_own_class_leads_whether_or_not_it_is_due():
    play = Play("dnd5e").add(traits="Strength 16, Dexterity 14, Rogue 3")
    assert ways(play)[0].trait.name == "Rogue" and "more XP" in ways(play)[0].obstacle
    play.do("award", by=GM, character="Cujo", pool="xp", amount=3000)
    assert (ways(play)[0].trait.name, ways(play)[0].obstacle) == ("Rogue", "")


def test_what_needs_a_number_is_listed_once_there_are_points():
    rules = 'name = "Rites"\nextends = "custom"\n'
    rules += '[categories.rite]\nonce = true\nnames = ["Ward"]\ncosts.price = "rating * 3"\n'
    rules += '[categories.gear]\nnames = ["Sword"]\ncosts.price = "given"'
    play = Play("custom").adopt(rules).add()
    assert not ways(play)
    play.do("award", by=GM, character="Cujo", pool="xp", amount=3)
    assert [way[2:4] for way in ways(play)] == [
        ("new · choose its rating", ""),
        ("0 → 1 · name its price", ""),
    ]


def test_odds_begin_with_what_can_be_asked_for_and_the_bets_at_hand():
    play = Play("wod").add(traits="Brawl 2", bp=9)
    assert run(play, "odds").text.sections[0].lines[0].startswith("Brawl · 2 → 3")
    around = run(play, "odds", trait="Brawl").text.sections[0].lines
    assert [line.split()[0] for line in around] == ["7", "8", "9", "10", "11"]


@pytest.mark.parametrize(
    ("system", "words"),
    [("doctor-who", " AP and Cujo has 0"), ("blades", "6 Insight XP and Cujo has 0")],
)
def test_the_nearest_is_the_characters_own_and_takes_points_that_play_gives(system, words):
    play = Play(system).add()
    assert words in ways(play)[0].why_none_is_ready
    assert words in run(play, "odds").text.sections[-1].lines[0]


def test_the_nearest_is_on_the_fullest_track():
    play = Play("blades").add(traits="Prowl 1", prowess=4)
    assert ways(play)[0].why_none_is_ready.startswith("Prowl: That takes 6 Prowess XP and Cujo has 4")


def test_a_command_with_points_of_its_own_names_those():
    play = Play("doctor-who").add()
    assert "Character Point" in why_nothing_grows(play.table, play.sheet(), "buy")
    assert " AP " in why_nothing_grows(play.table, play.sheet(), "advance")
