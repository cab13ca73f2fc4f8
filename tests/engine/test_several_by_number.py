"""Characters that are picked by number, and requests for many of them."""

import pytest

from hearthkeeper.engine import Refusal, Request, ScriptedDice, ask, propose, resolve
from hearthkeeper.engine.secrecy.reader import Reader
from tests.engine.test_partly_loaded import load_as_needed
from tests.play import ALICE, BOB, GM, Play
from tests.watching import SteadyDice

ODD_NAME = "A, b; c, d, e (f 2"


@pytest.fixture
def play():
    return Play("coc7").add("Cujo").add(ODD_NAME, player=BOB).add("Ghoul", player=GM)


def test_which_actions_take_a_list(play):
    taking = {name for name, action in play.table.game.actions.items() if action.takes_a_list}
    assert taking == {
        *("award", "award several", "session seat", "session remove"),
        *("roll", "track", "tick", "character set", "character refresh", "fast check"),
    }


def test_numbers_mean_those_characters_whatever_they_are_called(play):
    play.do("track", by=GM, character=[2, 1, 2], trait="Luck", change="-3")
    assert [play.rating("Luck", name) for name in ("Cujo", ODD_NAME, "Ghoul")] == [47, 47, 50]
    v5 = Play("v5").add("Cujo").add(ODD_NAME, player=BOB)
    v5.do("award", by=GM, character=[1, 2], amount=2)
    assert [who.pool("xp") for who in v5.table.characters] == [2, 2]


def test_one_number_is_that_character_alone(play):
    assert ask(play.table, "tick", by=ALICE, character=[1], trait="Swim") == ask(
        play.table, "tick", by=ALICE, character="Cujo", trait="Swim"
    )
    assert ask(play.table, "develop", by=GM, by_gm=True, character=[2]).character == 2


@pytest.mark.parametrize(
    ("action", "by", "numbers", "words"),
    [
        ("tick", ALICE, [2], "someone else's character"),
        ("tick", ALICE, [1, 2], "Only a GM can act for several"),
        ("tick", GM, [1, 9], "no longer exists"),
        ("tick", GM, [0], "no longer exists"),
        ("tick", GM, [], "Nobody is picked"),
        ("advance", GM, [1, 2], "one character at a time"),
    ],
)
def test_numbers_that_are_refused(play, action, by, numbers, words):
    with pytest.raises(Refusal, match=words):
        play.terms(action, by=by, character=numbers, trait="Swim")


def test_an_npcs_number_is_unknown_to_a_player(play):
    with pytest.raises(Refusal, match="no longer exists"):
        ask(Reader(ALICE).view_of(play.table), "tick", by=ALICE, character=[3], trait="Swim")


def test_a_stored_request_cannot_act_for_anothers_character(play):
    with pytest.raises(Refusal, match="someone else's character"):
        propose(play.table, Request("tick", ALICE, options={"trait": "Swim", "among": "party"}))


@pytest.mark.parametrize("character", [[1, 3], "Cujo, Ghoul"])
def test_a_list_loads_only_its_own_sheets(play, character):
    _, loads, names = load_as_needed(play.table, "track", character=character, trait="Luck", change="-1")
    assert names == {"Cujo", "Ghoul"} and len(loads) <= 3


def test_a_party_of_200_rolls_within_the_limit_on_dice():
    play = Play("v5")
    for number in range(200):
        play.add(f"Extra {number}", player=10 + number)
    outcome = resolve(play.terms("roll", by=GM, character="party", what="Wits"), SteadyDice(50))
    assert len(outcome.text.sections) == 200
    with pytest.raises(Refusal, match="over 20,000 dice"):
        resolve(play.terms("roll", by=GM, character="party", what="150d6"), ScriptedDice((), SteadyDice(50)))
