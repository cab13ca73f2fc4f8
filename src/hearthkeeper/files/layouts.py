"""Finding the header in a file's rows, and turning each layout into one list of facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine import Refusal, Sheet, Table, limits
from ..engine.names import clean, fold, quote
from ..engine.traits import lookup_trait
from ..engine.typed import parse_rating
from ..engine.words import listing
from .grids import Row

_HEADINGS = {
    "trait": ("trait", "traits", "traitname", "skill", "stat", "attribute", "ability", "field"),
    "rating": ("rating", "ratings", "value", "dots", "score", "rank", "level"),
    "category": ("category", "type", "kind"),
    "favor": ("favored", "favoured", "favor", "favour"),
    "character": ("character", "charactername", "name", "pc"),
}
_SUMS = ("total", "totals", "sum", "average")
_SEARCHED_ROWS = 50
_NOBODY = Sheet(0)


class Fact(NamedTuple):
    """One labelled value in a file."""

    where: str
    character: str
    label: str
    value: str
    category: str = ""
    favor: str | None = None  # None when the file has no column for it


@dataclass(frozen=True, slots=True)
class Layout:
    rows: list[Row]
    header: int  # the header's place among the rows; -1 when there is none
    columns: dict[str, int]
    by_character: bool


def role_of(heading: str) -> str | None:
    key = re.sub(r"\(.*\)|[\W_]", "", fold(heading))
    return next((role for role, names in _HEADINGS.items() if key in names), None)


def find_layout(table: Table, rows: list[Row]) -> Layout | None:
    def known(cell: str) -> bool:
        return len(cell) <= limits.NAME and lookup_trait(table, _NOBODY, cell.replace("*", "")) is not None

    for index, row in enumerate(rows[:_SEARCHED_ROWS]):
        roles = [role_of(cell) for cell in row.cells]
        columns = {role: column for column, role in enumerate(roles) if role}
        traits = sum(map(known, row.cells))
        if "rating" in columns and "trait" not in columns and "character" in columns and not traits:
            roles[columns["character"]] = "trait"
            columns["trait"] = columns.pop("character")
        numbers = any(parse_rating(cell) is not None for cell in row.cells)
        by_trait = "trait" in columns and "rating" in columns
        if by_trait or (not numbers and traits >= (1 if "character" in columns else 2)):
            for role in columns if by_trait else ["character"]:
                if roles.count(role) > 1:
                    twins = listing(quote(cell) for cell in row.cells if role_of(cell) == role)
                    raise Refusal(
                        f"{row.where}: {twins} could each be the {role}. Keep one of those columns."
                    )
            return Layout(rows, index, columns, not by_trait)
    pairs = [row for row in rows if len(row.cells) > 1]
    if all(len(row.cells) == 2 for row in pairs) and any(known(row.cells[0]) for row in pairs):
        return Layout(rows, -1, {"trait": 0, "rating": 1}, by_character=False)
    return None


def facts_of(layout: Layout, notes: list[str]) -> Iterator[Fact]:
    rows, columns = layout.rows, layout.columns
    header = rows[layout.header].cells if layout.header >= 0 else ["", ""]
    for row in rows[: max(0, layout.header)]:
        label, _, name = " ".join(row.cells).partition(":")
        label, name = (row.cells[0], row.cells[1]) if len(row.cells) == 2 else (label, name.strip())
        if role_of(label) == "character" and name:
            yield Fact(row.where, "", label, name)
        else:
            notes.append(f"Skipped {row.where.lower()}, above the header: {quote(' '.join(row.cells))}.")
    body = [row for row in rows[layout.header + 1 :] if row.cells != header]
    for row in body:
        if len(row.cells) > len(header):
            raise Refusal(
                f"{row.where} has {quote(row.cells[-1])} past the last heading. Give its column a heading, "
                "or put quotes round a value that holds the separator."
            )
    if layout.by_character:
        yield from _by_character(header, columns.get("character"), body, notes)
        return
    for column, heading in enumerate(header):
        if column not in columns.values() and any(row.cell(column) for row in body):
            notes.append(f"Skipped the column {quote(heading or f'number {column + 1}')}.")
    character = ""
    for row in body:
        label, value, category, favor, name = (row.cell(columns.get(role)) for role in _HEADINGS)
        character = name or character  # a merged cell names the character once
        if not category and {fold(label), fold(name)} & {*_SUMS}:
            notes.append(f"Skipped {row.where.lower()}, a sum: {quote(' '.join(row.cells))}.")
        elif label or value:
            yield Fact(row.where, character, label, value, category, favor if "favor" in columns else None)
        else:
            notes.append(f"Skipped {row.where.lower()}, which has no trait: {quote(' '.join(row.cells))}.")


def _by_character(header: list[str], names: int | None, body: list[Row], notes: list[str]) -> Iterator[Fact]:
    seen: set[str] = set()
    for row in body:
        name = row.cell(names)
        if sum(map(bool, row.cells)) == 1 and (name or parse_rating(row.cells[-1]) is None):
            notes.append(f"Skipped {row.where.lower()}, which has no ratings: {quote(row.cells[-1])}.")
        elif fold(name) in _SUMS:
            notes.append(f"Skipped {row.where.lower()}: {quote(name)}.")
        elif fold(name) in seen or (not name and names is not None and len(body) > 1):
            problem = f"{name} has two rows" if name else "it has no character's name"
            raise Refusal(f"{row.where}: {problem}. Give each character one row, with a `Name`.")
        else:
            seen.add(fold(name))
            if not all(row.cell(column) for column, heading in enumerate(header) if heading):
                notes.append("Where a cell is empty, the trait keeps its present or starting rating.")
            for column, value in enumerate(row.cells):
                if value and column != names:
                    label = header[column] or f"column {column + 1}"
                    yield Fact(f"{row.where}, {quote(label)}", name, label, value)


def json_facts(table: Table, document: Any, notes: list[str]) -> Iterator[Fact]:
    """The characters of a sheet export or a campaign export."""
    people = document if isinstance(document, list) else [document]
    if isinstance(document, dict) and "characters" in document:
        campaign = document.get("campaign")
        system = (campaign if isinstance(campaign, dict) else document).get("system", table.game.book.key)
        if system != table.game.book.key:
            raise Refusal(
                f"That file is for {quote(str(system))}, and this campaign plays {table.game.book.name}."
            )
        people = document["characters"]
        notes.extend(
            f"Skipped {quote(key)}." for key in document if key not in ("format", "system", "characters")
        )
    if not isinstance(people, list) or not all(isinstance(person, dict) for person in people):
        raise Refusal("That JSON holds no characters. Send a file from `/character export`.")
    for person in people:
        yield from _json_character({fold(key): (key, value) for key, value in person.items()}, notes)


def _json_character(fields: dict[str, tuple[str, Any]], notes: list[str]) -> Iterator[Fact]:
    def words(value: Any) -> str:
        return "" if value is None else clean(str(value))

    name = words(fields.pop("name", ("", None))[1])
    for key, (label, value) in fields.items():
        if key in ("traits", "pools") and isinstance(value, dict):
            yield from (Fact(f"{name}, {quote(k)}", name, clean(k), words(v)) for k, v in value.items())
        elif key == "traits" and isinstance(value, list):
            for number, trait in enumerate(value, 1):
                where = f"{name}, trait {number}"
                if not isinstance(trait, dict):
                    raise Refusal(
                        f"{where} needs a `name` and a `rating`. Send a file from `/character export`."
                    )
                given = {role_of(k) or k: words(v) for k, v in trait.items()}
                label = given.pop("character", "") or given.pop("trait", "")
                parts = given.pop("rating", ""), given.pop("category", ""), given.pop("favor", None)
                notes.extend(f"Skipped the field {quote(extra)}." for extra in given)
                yield Fact(where, name, label, *parts)
        elif key == "id" or isinstance(value, dict | list):
            notes.append(f"Skipped {quote(label)}.")
        elif key not in ("format", "system"):
            yield Fact(f"{name}, {quote(label)}", name, clean(label), words(value))
