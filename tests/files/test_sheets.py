"""A file as people really save it gives the same sheet as a clean one."""

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from hearthkeeper.engine import Refusal
from hearthkeeper.files.sheet_reader import read_sheets
from hearthkeeper.files.sheet_writer import write_sheets
from tests.play import GM, Play

CLEAN = "Trait,Rating,Category,Favored\nBrawl,3,,\nCrúac,2,,yes\nCafé Owner,1,merit,\n"
EXPECTED = {
    ("Brawl", "skill", 3, "normal"),
    ("Crúac", "power", 2, "favored"),
    ("Café Owner", "merit", 1, "normal"),
}


def imported(data, system="wod", **options):
    play = Play(system)
    sheets, notes = read_sheets(
        play.table, "cujo.csv", data.encode() if isinstance(data, str) else data, **options
    )
    play.do("character import", by=GM, sheets=sheets, notes=notes)
    return play, " ".join(notes)


def own_traits(play, name=None):
    fresh = play.table.rules.new_sheet.values()
    return {
        (t.name, t.category, t.rating, t.favor) for t in play.sheet(name).traits.values() if t not in fresh
    }


def workbook(*tabs, percent=()):
    book = Workbook()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
        for cell in percent:
            tab[cell].number_format = "0%"
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n,,,\n", ",,\n")),
        *(CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("3", "3.00E+00").replace("Brawl", "Br\0awl"),
        CLEAN + "Total,6\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Night Shift, the sheet of a wolf\n\n" + CLEAN,
        CLEAN.replace("Trait,Rating", " TRAIT ,rating (dots)")
        .replace("Brawl", "bRAWL")
        .replace("merit", "Merits"),
        CLEAN.replace("ú", "u\u0301").replace("é", "e\u0301"),
        CLEAN.replace("3", "3.0").replace("2", "●●○○○").replace("yes", "TRUE"),
        CLEAN.replace(",", ";").replace("3", "3,0"),
        CLEAN + "Occupation,Ferryman,,\nAttributes\nTrait,Rating,Category,Favored\n",
        "Favored,Notes,Rating,Category,Trait\n,x,3,,Brawl\nx,,2,,Crúac\nno,,1,merit,Café Owner\n",
        workbook(
            [
                ["A title"],
                [],
                ["Trait", "Rating", "Category", "Favored"],
                ["Brawl", 3.0],
                ["Crúac", "2", None, True],
                ["Café Owner", 1, "merit"],
            ]
        ),
    ],
    ids=lambda data: repr(data[:30]) if data[:2] != b"PK" else "xlsx",
)
def test_every_saving_gives_the_same_sheet(data):
    play, _ = imported(data)
    assert (play.sheet().name, own_traits(play)) == ("Cujo", EXPECTED)


def test_a_party_with_a_column_per_trait():
    rows = [
        ["Party"],
        ["Occupation", "Dodge", "Name", "Listen"],
        ["Ferryman", 0.52, "Tobin", None],
        ["Smith", "30%", "Orla", 45],
    ]
    play, notes = imported(workbook(rows, [["a shopping list"]], percent=["B3"]), "hearth")
    assert [(c.name, c.rating("Dodge"), c.rating("Listen")) for c in play.table.characters] == [
        ("Tobin", 52, 0),
        ("Orla", 30, 45),
    ]
    assert all(skipped in notes for skipped in ("Occupation", "“Party”", "the tab", "cell is empty"))


def test_json_by_hand():
    play, notes = imported(
        '{"name": "Tobin Marsh", "STR": 55, "traits": {"Listen": 45}, "occupation": "Ferryman", "pet": {}}',
        "hearth",
    )
    assert (
        (play.rating("STR"), play.rating("Listen")) == (55, 45) and "occupation" in notes and "pet" in notes
    )


def bomb():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(21 * 1024 * 1024))
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("Trait,Rating\nWits,2\nBrawl,2.5\n", "Row 3: “2.5” is not a rating"),
        ("Trait,Rating\nBrawl,-1\n", "Row 2: “-1” is not a rating"),
        ("Trait,Rating\nBrawl,2,5\n", "Row 2 has “5” past the last heading"),
        ("Trait,Rating\nBrawl,2\nbrawl,3\n", "Row 3: Brawl is given twice"),
        ("Trait,Rating\n,2\n", "Row 2 has the rating"),
        ("Trait,Rating,Value\nBrawl,2,3\n", "could each be the rating"),
        ("Trait,Rating,Category\nWits,2,merit\n", "Row 2: Wits is in the category"),
        ("Trait,Rating,Favored\nAuspex,2,perhaps\n", "Row 2"),
        ("Name,Brawl\nAda,1\nada,2\n", "Row 3: ada has two rows"),
        ("Name,Brawl,Brawl\nAda,1,2\n", "given twice"),
        ("Name,Brawl\nAda,high\n", "Row 2, “Brawl”"),
        ('Trait,Rating\nWits,2\n"Brawl,2\nDrive,1\n', "Row 3 opens a quotation mark"),
        ("Trait,Rating\n", "no ratings"),
        ("", "can't find the header"),
        ("Trait,Rating\n" + "Brawl,1\n" * 33_000, "32,500 rows"),
        ("Name" + ",Brawl" * 99 + "".join(f"\nc{n}" + ",1" * 99 for n in range(330)), "32,000 values"),
        ('{"format": 2, "characters": []}', "later format"),
        ('{"system": "hearth", "characters": []}', "plays World of Darkness"),
        (b"PK\x03\x04 not a workbook", "can't open that workbook"),
        (bomb(), "over 20 MB"),
        (workbook([["Trait", "Rating"], ["Brawl", "=1+1"]]), "Row 2: “=1\\+1” is a formula with no stored"),
        (workbook(*[[["Trait", "Rating"], ["Brawl", 1]]] * 2), "one tab at a time"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_or_ambiguous_file_is_refused_with_its_cause(data, words):
    with pytest.raises(Refusal, match=words):
        imported(data)


@pytest.mark.parametrize("name", ["=1+1", "+A", "-A", "@A", "'=A"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    play = Play("wod").add(name)
    as_csv, as_xlsx = (write_sheets(play.table, [play.sheet()], format).data for format in ("csv", "xlsx"))
    cell = load_workbook(io.BytesIO(as_xlsx)).active["A2"]
    assert as_csv.decode().splitlines()[1].startswith(f"'{name},") and (cell.value, cell.data_type) == (
        name,
        "s",
    )
    assert imported(as_csv)[0].sheet().name == imported(as_xlsx)[0].sheet().name == name


PIECES = [
    "Trait",
    "Rating",
    "Name",
    "Brawl",
    "BP",
    "BP@x",
    "3",
    "merit",
    "Category",
    "sep=",
    '{"characters":',
    '"traits":',
    *',;\t\n"[]{}*',
]


@given(
    st.one_of(st.binary(max_size=60), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)),
    st.sampled_from(["", "Trait,Rating\n", "Name,Brawl,"]),
)
def test_any_file_gives_sheets_or_a_refusal(tail, head):
    try:
        assert imported(head.encode() + (tail.encode() if isinstance(tail, str) else tail))[
            0
        ].table.characters
    except Refusal as refusal:
        assert len(str(refusal)) > 20


@pytest.mark.parametrize(
    ("data", "options", "name"),
    [
        ("Brawl,3\n", {}, "Cujo"),
        ("Name,Dots\nBrawl,3\n", {"name": "Rex"}, "Rex"),
        ("Character: Rex\nTrait,Rating\nBrawl,3\n", {}, "Rex"),
        ("Trait,Rating\nName,Rex\nBrawl,3\n", {}, "Rex"),
        ("Name,Brawl\nAda,1\nRex,3\n", {"name": "Rex"}, "Rex"),
    ],
)
def test_where_the_name_comes_from(data, options, name):
    play, _ = imported(data, **options)
    assert [(who.name, who.rating("Brawl")) for who in play.table.characters] == [(name, 3)]


def test_a_file_that_names_nobody_asks():
    with pytest.raises(Refusal, match="character's `name`"):
        read_sheets(Play("wod").table, "Sheet1.csv", b"Trait,Rating\nBrawl,3\n")
