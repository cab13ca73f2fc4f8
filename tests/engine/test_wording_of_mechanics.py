"""The mechanics word their cards and results as data."""

from dataclasses import replace

import pytest

from hearthkeeper.engine import ScriptedDice, resolve
from hearthkeeper.engine.basics.messages import Joined, Message, characters_in, facts_in
from hearthkeeper.engine.play.selection import IN_PLAY, Selection
from hearthkeeper.engine.state.sheet import Change
from tests.play import BOB, GM, Play
from tests.random_play import random_play

MECHANICS = ("roll", "tick", "develop", "train", "research", "track", "plan add", "plan remove")


@pytest.mark.parametrize("system", ["wod", "hearth", "coc7", "dragonbane"])
def test_results_are_messages_and_sheets_hold_plain_text(system):
    *_, (play, _) = random_play(system, seed=0)
    entries = [entry for entry in play.ledger if entry.kind in MECHANICS or entry.kind.startswith("fast")]
    assert len(entries) > 10
    for entry in entries:
        assert isinstance(entry.text.title, Message)
        assert all(list(characters_in(highlight.line)) for highlight in entry.highlights)
        assert not any(isinstance(change.after, Message | Joined) for change in entry.changes)


def test_cards_that_mean_different_things_state_different_facts():
    play = Play("hearth").add(traits="Dodge 51")
    tick = play.terms("tick", trait="Dodge")
    play.settle(tick)
    untick = play.terms("tick", trait="Dodge", remove=True)
    assert facts_in(tick.text.title) != facts_in(untick.text.title)

    train = play.terms("train", trait="Dodge", teacher="Old Meg")
    research = play.terms("research", trait="Dodge")
    assert facts_in(train.text.title) != facts_in(research.text.title)


def test_a_check_keeps_its_face_when_an_earlier_one_is_left_out():
    play = Play("coc7").add(traits="Climb 50, Swim 50")
    play.do("tick", trait="Climb, Swim")
    whole = resolve(play.terms("develop"), ScriptedDice([11, 22]))
    play.do("tick", trait="Climb", remove=True)
    assert resolve(play.terms("develop"), ScriptedDice(), whole.rolled).dice == (22,)


def test_what_a_track_grants_is_tied_to_its_character():
    play = Play("coc7").add(traits="Climb 89, POW 50")
    play.do("tick", trait="Climb")
    outcome = play.do("develop", dice=[99, 5, 3, 4])
    (grant,) = [line for line in outcome.text.all_lines if line.startswith("★ Climb 90")]
    assert list(characters_in(grant)) == [play.sheet().owner]


def test_a_new_round_needs_only_the_sheets_in_play():
    play = Play("wod").add()
    play.table = replace(play.table, selection=Selection(frozenset([IN_PLAY])))
    assert play.do("fast round", by=GM).text.title == "A new round"
    assert not play.ledger[-1].in_session


def test_a_hidden_character_stops_waiting_without_being_named():
    play = Play("wod").add("Cujo", "Brawl 2", bp=1).add("Mara", "Brawl 2", player=BOB, bp=1)
    for name in ("Cujo", "Mara"):
        play.do("advance", by=GM, character=name, trait="Brawl", dice=[1, 1])
    play.table = play.table.after([Change(play.sheet("Mara").slot("detail", "hidden"), None, True)])
    outcome = play.do("campaign set", by=GM, option="failure", value="all")
    assert "Cujo no longer waits." in outcome.text.lines
    assert "Mara" not in str(outcome.text)
    assert "wait" not in play.sheet("Mara").marks
