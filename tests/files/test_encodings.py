"""Every kind of file, as Windows, Macs and spreadsheets save it."""

import gzip
import json

import pytest

from hearthkeeper.engine import Refusal
from hearthkeeper.files.decoding import decode
from hearthkeeper.files.rules_reader import read_rules
from hearthkeeper.files.sheet_reader import read_sheets
from hearthkeeper.host.rules import check_rules
from tests.files.test_campaigns import read, written
from tests.play import Play

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
RULES = 'name = "José’s game"\r\nextends = "wod"\r\n'


def sheet_file(encoding):
    sheets, notes = read_sheets(Play("wod").table, "a.csv", "Name;Brawl\rJosé’s game;3\r".encode(encoding))
    return sheets[0]["name"], notes


def rules_file(encoding):
    text, notes = read_rules(RULES.encode(encoding))
    return Play("wod").adopt(text).table.rules.name, notes


def campaign_document():
    return json.loads(written(Play("wod").add("Cujo")).data)


def campaign_file(encoding):
    text = json.dumps(campaign_document()).replace("Night Shift", "José’s game")
    archive = read(text.encode(encoding))
    return archive.name, archive.notes


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("kind", [sheet_file, rules_file, campaign_file])
def test_a_file_reads_the_same_and_only_a_guess_is_noted(kind, encoding):
    name, notes = kind(encoding)
    assert name == "José’s game"
    assert ["I guessed" in note for note in notes] == ([True] if encoding == "cp1252" else [])


@pytest.mark.parametrize("name", ["José", "Zoë", "Müller", "Søren", "O’Brien", "“Doc” Hale", "Éowyn"])
def test_one_accented_name_in_a_short_windows_file(name):
    for text in (
        f"Name,Brawl\n{name},3\n",
        f"Character;Trait;Rating\r\n{name};Brawl;3\r\n{name};Drive;2\r\n",
        f"Trait,Rating\nBrawl,•••\nName,{name}",
    ):
        assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("place", [4 * 65536 - 1, 300_000], ids=["between-chunks", "late"])
def test_the_only_accent_may_be_anywhere_in_a_campaign(encoding, place):
    text = json.dumps(campaign_document()).replace("Night Shift", "Zoë")
    padded = " " * (place - text.index("ë")) + text
    assert read(gzip.compress(padded.encode(encoding))).name == "Zoë"


@pytest.mark.parametrize("row", ["Crúac,2", "Hélène,2"])
def test_another_code_page_is_told_how_to_save(row):
    with pytest.raises(Refusal, match="CSV UTF-8"):
        read_sheets(Play("wod").table, "cujo.csv", f"Trait,Rating\r{row}\r".encode("mac_roman"))


def test_rich_text_is_refused_by_its_cause():
    with pytest.raises(Refusal, match="Make Plain Text"):
        read_rules(rb'{\rtf1\ansi name = "Mine"}')


def test_the_check_of_a_ruleset_prints_the_guess(tmp_path, capsys):
    path = tmp_path / "mine.toml"
    path.write_bytes(RULES.encode("cp1252"))
    assert check_rules(path) == 0
    printed = capsys.readouterr().out
    assert "I guessed" in printed and "José’s game has no mistakes" in printed


@pytest.mark.parametrize("kind", [sheet_file, rules_file, campaign_file])
def test_excel_is_advised_only_for_a_sheet(kind):
    [note] = kind("cp1252")[1]
    assert ("Excel" in note) == (kind is sheet_file)


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_csv_may_end_in_ctrl_z(encoding):
    [sheet], _ = read_sheets(Play("wod").table, "a.csv", "Name,Brawl\r\nJosé,3\r\n\x1a".encode(encoding))
    assert (sheet["name"], sheet["traits"][0]["rating"]) == ("José", 3)


def test_a_windows_letter_behind_a_byte_order_mark_is_given_as_the_cause():
    with pytest.raises(Refusal, match="some of that file is not Unicode"):
        read_sheets(Play("wod").table, "a.csv", b"\xef\xbb\xbfName,Brawl\r\nAndr\xe9,2\r\n")
