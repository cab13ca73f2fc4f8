"""Imports fill gold and downtime."""

import json

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.files.sheet_reader import read_sheets
from tests.files.test_nothing_lost import imported
from tests.files.test_tools import BEYOND, FIGHTER
from tests.play import GM, Play

PURSE = {"pp": 1, "gp": 2, "ep": 3, "sp": 4, "cp": 5}
BUILD = {
    "name": "Ada",
    "class": "Fighter",
    "level": 1,
    "abilities": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10),
    "proficiencies": {},
}


def beyond(purse):
    return BEYOND["data"] | {"currencies": purse}


@pytest.mark.parametrize(
    ("system", "document", "gold", "copper"),
    [
        ("dnd5e", beyond(PURSE), 13, 95),
        ("dnd5e", FIGHTER | {"system": FIGHTER["system"] | {"currency": PURSE | {"gp": 2.5}}}, 14, 45),
        ("pf2e", {"build": BUILD | {"money": {"cp": 5, "sp": 14, "gp": 2, "pp": 1}}}, 13, 45),
    ],
)
def test_coins_become_whole_gold(system, document, gold, copper):
    play, notes = imported(system, document)
    assert play.sheet().pool("gold") == gold and f"Left out: {copper} cp" in notes


@pytest.mark.parametrize(
    ("cell", "gold"), [("12.5", 12), ("12,50", 12), ("1,234.56", 1234), ("1.234,5", 1234), ("1,200 gp", 1200)]
)
def test_a_spreadsheets_gold_is_rounded_down(cell, gold):
    play, notes = imported("dnd5e", f"Name;GP;Downtime\nAda;{cell};10\n")
    assert play.sheet().pools == {"gold": gold, "downtime": 10}
    assert ("rounded down" in notes) == (gold != 1200)


@pytest.mark.parametrize("cell", ["12.500", "12 sp"])
def test_gold_that_could_be_another_amount_is_refused(cell):
    with pytest.raises(Refusal, match="Row 2"):
        imported("dnd5e", f"Name,Gold\nAda,{cell}\n")


def test_gold_that_was_earned_here_is_not_lost_unasked():
    play, _ = imported("dnd5e", beyond({"gp": 15}))
    play.do("award", by=GM, character="Ada", pool="gold", amount=50)
    sheets, _ = read_sheets(play.table, "a.json", json.dumps(beyond({"gp": 15})).encode())
    terms = play.terms("character import", by=GM, sheets=sheets)
    assert terms.needs_approval and "would take away 50 gold" in str(terms.text)
    imported(play, beyond(dict.fromkeys(PURSE, 0)) | {"currentXp": 7000})
    assert play.sheet().pools == {"gold": 65, "xp": 7000}


def test_a_gold_column_does_not_make_a_file_pay_for_its_levels():
    play = Play("pf2e").add("Ada", "Fighter, Level 1", xp=1200)
    imported(play, "Trait,Rating,Character\nLevel,2,Ada\nGold,5,Ada\n")
    assert (play.sheet().pool("xp"), play.sheet().pool("gold")) == (1200, 5)
