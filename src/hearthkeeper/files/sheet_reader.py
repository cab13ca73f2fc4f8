"""A file as people really save it, read into sheets. Whatever is left out is named in a note."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePath

from ..engine import Refusal, Sheet, Table
from ..engine.actions.imports import Imported
from ..engine.basics import limits
from ..engine.basics.names import checked_name, fold, loose, quote
from ..engine.basics.words import listing
from ..engine.play.lookup import lookup_trait
from .blocks import Block, blocks_of
from .decoding import decode
from .facts import Fact, role_of
from .grids import Row, csv_readings, xlsx_tabs
from .json_documents import load_json
from .json_sheets import json_facts
from .layouts import IsTrait, Layout, facts_of, find_layout
from .sheet_builder import SheetBuilder
from .tools import read_tool_file

MOST_BYTES = 16 * 1024 * 1024  # JSON, which may hold a portrait and every item
MOST_GRID_BYTES = 4 * 1024 * 1024
MOST_VALUES = 32_000
MOST_NOTES = 12
_NAMELESS = re.compile(
    r"(?i)(sheet|book|character|export|untitled|file|data|import|traits|upload|tabelle|feuil|hoja)?[\W\d_]*"
)
_NO_HEADER = (
    "I can't find the header in that file. Give it a row per trait under `Trait,Rating`, "
    "or a row per character under `Name` and a column for each trait."
)


def require_small(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise Refusal(
            f"That file is over {most >> 20} MB. "
            "Save just the character, or the sheet's own cells, and send it again."
        )


def read_sheets(
    table: Table, filename: str, data: bytes, name: str | None = None, category: str | None = None
) -> tuple[list[Imported], list[str]]:
    """The characters in a file, and notes on what was skipped. `name` and `category` are the command's."""
    require_small(len(data))
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise Refusal("I read CSV, xlsx and JSON. Save or export the sheet as one of those.")
    text, notes = ("", []) if data.startswith(b"PK\x03\x04") else decode(data)
    if re.match(r"\s*+(\{|\[\s*+\{)", text):
        document = load_json(text)
        if from_tool := read_tool_file(table, document, name):
            return [from_tool[0]], [*notes, *from_tool[1]]
        facts: Iterable[Fact] = json_facts(table, document, notes)
    else:
        require_small(len(data), MOST_GRID_BYTES)
        facts = _grid_facts(table, data, text, notes)
    builder = SheetBuilder(table, category or "", notes)
    sheets = [
        builder.sheet(_name_of(own, name, filename, notes), own)
        for own in _people(builder.without_shared(facts), name, notes)
    ]
    builder.finish(sheets)
    notes = list(dict.fromkeys(notes))
    if len(notes) > MOST_NOTES:
        notes = [*notes[: MOST_NOTES - 1], f"And {len(notes) - MOST_NOTES + 1} more like these."]
    return sheets, notes


def _people(facts: Iterable[Fact], name: str | None, notes: list[str]) -> list[list[Fact]]:
    people: dict[str, list[Fact]] = {}
    for number, fact in enumerate(facts, 1):
        if number > MOST_VALUES:
            raise Refusal(
                f"That file holds more than {MOST_VALUES:,} values. Send fewer characters at a time."
            )
        people.setdefault(fold(fact.character), []).append(fact)
    if len(people) == 2 and "" in people:
        people = {"": [fact for own in people.values() for fact in own]}
    if "" in people and len(people) > 1:
        raise Refusal(
            f"{people[''][0].where} belongs to no character, and the file has several. Put a name above it."
        )
    if name and len(people) > 1:
        if fold(name) not in people:
            raise Refusal(
                f"That file holds several characters, and none is {quote(name)}. "
                "Leave `name` out to import all."
            )
        notes.append(f"Skipped the file's {len(people) - 1} other characters.")
        return [people[fold(name)]]
    if len(people) > limits.CHARACTERS:
        raise Refusal(
            f"That file holds {len(people)} characters, and a campaign {limits.CHARACTERS} at most."
        )
    return list(people.values())


def _laid_out(rows: list[Row], is_trait: IsTrait) -> list[tuple[Block, Layout | None]]:
    found = [
        (block, find_layout(block.rows, is_trait))
        for block in blocks_of(rows, is_trait)[: limits.CHARACTERS + 1]
    ]
    return found if any(layout for _, layout in found) else []


def _grid_facts(table: Table, data: bytes, text: str, notes: list[str]) -> Iterator[Fact]:
    points = {loose(word) for key, pool in table.rules.pools.items() for word in (key, pool.label)}

    @cache
    def is_trait(cell: str) -> bool:
        return 0 < len(cell) <= limits.NAME and (
            loose(cell) in points or lookup_trait(table, Sheet(0), cell.replace("*", "")) is not None
        )

    if data.startswith(b"PK\x03\x04"):
        every = {title: _laid_out(rows, is_trait) for title, rows in xlsx_tabs(data).items() if rows}
        notes.extend(f"Skipped the tab {quote(title)}." for title, blocks in every.items() if not blocks)
        tabs = {title: blocks for title, blocks in every.items() if blocks}
    else:
        tabs = {"": next(filter(None, (_laid_out(rows, is_trait) for rows in csv_readings(text))), [])}
    if not any(tabs.values()):
        raise Refusal(_NO_HEADER)
    for title, blocks in tabs.items():
        for block, layout in blocks:
            if layout is None:
                raise Refusal(
                    "I can't read the block at "
                    f"{block.rows[0].where.lower() if block.rows else quote(block.name)}. {_NO_HEADER}"
                )
            name = "" if table.lookup_category(block.name) else block.name  # a heading such as Skills
            for fact in facts_of(layout, notes):
                owner = fact.character or name or (_tab_owner(table, title, tabs) if len(tabs) > 1 else "")
                yield fact._replace(
                    character=owner,
                    where=f"{quote(title)}, {fact.where.lower()}" if len(tabs) > 1 else fact.where,
                )


def _tab_owner(table: Table, title: str, titles: Iterable[str]) -> str:
    """A tab is a character's, unless it bears a category's name: then they are parts of one sheet."""
    if _NAMELESS.fullmatch(title):
        raise Refusal(
            f"The tabs {listing(map(quote, list(titles)[:5]))} each hold traits. "
            "Name each after its character, or send one tab at a time."
        )
    return "" if table.lookup_category(title) else title


def _name_of(facts: list[Fact], given: str | None, filename: str, notes: list[str]) -> str:
    named = [
        fact.value if role_of(fact.label) == "character" and not fact.category else fact.character
        for fact in facts
    ]
    names = list({fold(name): name for name in reversed(named) if name}.values())
    if len(names) > 1 and not given:
        raise Refusal(f"That sheet is named both {listing(map(quote, names[:2]))}. Say which in `name`.")
    if given or names:
        return checked_name(given or names[0], "character")
    stem = PurePath(filename).stem.replace("_", " ")
    if _NAMELESS.fullmatch(stem):
        raise Refusal("That file doesn't say whose sheet it is. Send it again with the character's `name`.")
    notes.append("The name comes from the file's. `/character rename` changes it.")
    return checked_name(stem.title() if stem.islower() else stem, "character")
