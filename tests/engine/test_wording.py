"""Cards and results are data, in which characters are ids."""

import json

import pytest

from hearthkeeper.engine import Game, propose
from hearthkeeper.engine.basics.messages import characters_in
from hearthkeeper.engine.state.codec import dump_entry, load_entry
from hearthkeeper.engine.systems import GAMES, LIBRARY
from tests.play import ALICE, BOB, GM, Play


def test_undoing_an_undo_says_undone_once_and_still_names_the_character():
    play = Play("wod").add("Cujo", bp=2)
    play.undo(2)
    play.ledger = [load_entry(json.loads(json.dumps(dump_entry(entry)))) for entry in play.ledger]
    title = play.undo(3).text.title
    assert title == "Undone: #3 #2 Cujo gets 2 BP"
    assert list(characters_in(title)) == [1]


def test_undoing_an_undo_that_was_stored_as_plain_text():
    play = Play("wod").add("Cujo", bp=2)
    play.undo(2)
    stored = dump_entry(play.ledger[2])
    stored["text"]["title"] = "Undone: #2 Cujo gets 2 BP"
    play.ledger[2] = load_entry(stored)
    assert play.undo(3).text.title == "Undone: #3 #2 Cujo gets 2 BP"


def test_each_imported_sheet_stands_under_its_character_also_when_brought_back():
    play = Play("v5")
    sheets = [{"name": name, "traits": [], "pools": {"xp": 1}} for name in ("Ada", "Bo")]
    for outcome in (play.do("character import", by=GM, sheets=sheets), play.undo(1), play.undo(2)):
        assert [list(characters_in(part.heading)) for part in outcome.text.sections] == [[1], [2]]


def test_a_card_for_a_new_character_holds_when_someone_else_takes_the_next_number():
    play = Play("v5")
    sheets = [{"name": "Ada", "traits": [], "pools": {}}]
    cards = [
        play.terms("character import", by=ALICE, sheets=sheets),
        play.terms("character create", by=GM, name="Prince"),
    ]
    play.add("Bo", player=BOB)
    for card in cards:
        assert propose(play.table, card.scene.request).shown_as(card.fingerprint)


def test_the_names_of_earlier_releases_still_work():
    from hearthkeeper.engine import ActionContext, Scene
    from hearthkeeper.engine.game import RulesLibrary, Shelf
    from hearthkeeper.engine.play.scene import Occasion, RequestContext
    from hearthkeeper.engine.terms import Occasion as OccasionByOldPath

    assert Occasion is OccasionByOldPath is RequestContext
    assert Shelf is RulesLibrary
    assert Scene is ActionContext
    assert GAMES["wod"].shelf is LIBRARY
    assert Game(GAMES["wod"].book).shelf is None


@pytest.mark.parametrize(
    ("action", "options", "words"),
    [
        ("tick", {"trait": "Swim"}, "This ticks Swim for the"),
        ("character rename", {"name": "Rex"}, "Cujo is to be called Rex"),
        ("character away", {}, "Cujo is to be away"),
        ("character away", {"away": False}, "Cujo is to be back"),
        ("plan add", {"trait": "Swim", "rating": 50}, "Cujo is to aim for Swim"),
        ("character retire", {}, "Cujo is to retire from play"),
        ("character note", {"name": "Home", "text": "Arkham"}, "Cujo is to have a note on Home"),
        ("character note", {"name": "Job", "text": "Cook"}, "Cujo's note on Job is to be replaced"),
        ("character note", {"name": "Job"}, "Cujo's note on Job is to be removed"),
    ],
)
def test_terms_say_what_will_happen_whether_or_not_anyone_approves(action, options, words):
    play = Play("coc7").add()
    play.do("character note", name="Job", text="Nurse")
    terms = str(play.terms(action, by=GM, character="Cujo", **options).text)
    assert words in terms and "approved" not in terms
