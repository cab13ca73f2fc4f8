"""Sheets as GMs keep them."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from hearthkeeper.files.sheet_reader import read_sheets
from hearthkeeper.files.sheet_writer import write_sheets
from tests.play import GM, Play

BOTH = {"Ada": (3, 1), "Bo": (2, 4)}


def read(data, system="wod"):
    play = Play(system)
    sheets, notes = read_sheets(play.table, "ada.csv", data.encode() if isinstance(data, str) else data)
    play.do("character import", by=GM, sheets=sheets, notes=notes)
    return play


def ratings(data):
    return {who.name: (who.rating("Brawl"), who.rating("Drive")) for who in read(data).table.characters}


def workbook(tabs, touch=lambda tab: None):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        touch(tab)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ada\nTrait,Rating\nBrawl,3\nDrive,1\n\nName: Bo\nTrait,Rating\nBrawl,2\nDrive,4\n",
        "Trait,Ada,Bo\nBrawl,3,2\nDrive,1,4\n",
        "Name: Ada,,,Name: Bo,\nTrait,Rating,,Trait,Rating\nBrawl,3,,Brawl,2\nDrive,1,,Drive,4\n",
        "Name,Team,Brawl,Drive,Occult\nAda,Red,3,1,-\nBo,Blue,2,4,-,was ill\n",
    ],
    ids=["stacked", "columns", "side-by-side", "text-column"],
)
def test_two_characters(text):
    assert ratings(text) == BOTH


def test_a_tab_for_each_character():
    tabs = {name: [["Trait", "Rating"], ["Brawl", b], ["Drive", d]] for name, (b, d) in BOTH.items()}
    assert ratings(workbook(tabs)) == BOTH


def test_dots_one_to_a_cell_under_a_merged_heading():
    rows = [["Trait", "Rating"], ["Brawl", *"●●●○○"], ["Drive", *"●○○○○"]]
    assert ratings(workbook({"Ada": rows}, lambda tab: tab.merge_cells("B1:F1"))) == {"Ada": (3, 1)}


def test_a_styled_cell_in_the_last_row():
    def touch(tab):
        tab["A1048576"].font = Font(bold=True)

    assert list(ratings(workbook({"Ada": [["Trait", "Rating"], ["Brawl", 3]]}, touch)).values()) == [(3, 0)]


def test_a_total_beside_its_parts():
    assert read("Skill,Base,Points,Total\nListen,25,20,45\n", "hearth").rating("Listen") == 45


def test_the_teams_xp_lands_on_nobody():
    assert read("Trait,Rating\nXP,2\nTeam XP,7\n", "dwindle").sheet().pools == {"xp": 2}


def test_our_own_export_of_60_large_sheets():
    play, traits = (
        Play("wod"),
        "merit: " + ", ".join(f"M{a}{b} 2" for a in "abcdefgh" for b in "abcdefghijklmnopqrstuvwxy"),
    )
    for number in range(60):
        play.add(f"Extra {number}", traits, player=number + 10)
    again = read(write_sheets(play.table, play.table.characters, "csv").data)
    assert [who.traits for who in again.table.characters] == [who.traits for who in play.table.characters]
