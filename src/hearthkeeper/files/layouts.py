"""Finding the header in a block of rows, and turning each layout into one list of facts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..engine import Refusal
from ..engine.basics.names import fold, quote
from ..engine.basics.words import listing
from ..engine.play.typed import parse_rating
from .facts import HEADINGS, SUMS, Fact, heading_key, role_of
from .grids import Row

_SEARCHED_ROWS = 50
_PARTS_OF_A_RATING = (
    "base",
    "points",
    "bonus",
    "mod",
    "modifier",
    "half",
    "fifth",
    "max",
    "cost",
    "spent",
    "notes",
    "note",
)
_FULL = ("●", "•", "x", "X", "✓", "✔", "1", "True", "TRUE", "■", "☑")
_EMPTY = ("", "○", "o", "O", "0", "False", "FALSE", "□", "☐", "-")

IsTrait = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Layout:
    kind: Literal["row per trait", "row per character", "column per character"]
    rows: list[Row]
    header: int  # the header's place among the rows; -1 when there is none
    columns: dict[str, int]

    @property
    def headings(self) -> list[str]:
        return self.rows[self.header].cells if self.header >= 0 else ["", ""]

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows[self.header + 1 :] if row.cells != self.headings]


def _refuse_twins(row: Row, roles: list[str | None], *wanted: str) -> None:
    for role in wanted:
        if roles.count(role) > 1:
            twins = listing(quote(cell) for cell, own in zip(row.cells, roles, strict=True) if own == role)
            raise Refusal(f"{row.where}: {twins} could each be the {role}. Keep one of those columns.")


def _headed(rows: list[Row], index: int, is_trait: IsTrait) -> Layout | None:
    row = rows[index]
    below = rows[index + 1 : index + _SEARCHED_ROWS]
    roles = [role_of(cell) for cell in row.cells]
    traits = sum(map(is_trait, row.cells))
    if "rating" not in roles and "trait" in roles:  # `Skill, Base, Points, Total`
        roles = [
            "rating" if heading_key(cell) in ("total", "final", "current") else role
            for cell, role in zip(row.cells, roles, strict=True)
        ]
    if "rating" in roles and "trait" not in roles and "character" in roles and not traits:
        roles[roles.index("character")] = "trait"
    columns = {role: column for column, role in enumerate(roles) if role}
    if "trait" in columns and "rating" in columns:
        _refuse_twins(row, roles, *columns)
        return Layout("row per trait", rows, index, columns)
    if any(parse_rating(cell) is not None for cell in row.cells):
        return None
    untaught = roles[0] == "character" and len(roles) > 1 and not any(roles[1:]) and not index
    untaught = untaught and bool(below) and not any(is_trait(r.cells[0]) for r in below)
    if traits >= (1 if "character" in columns else 2) or (
        untaught and parse_rating(below[0].cell(1)) is not None
    ):
        _refuse_twins(row, roles, "character")
        return Layout("row per character", rows, index, columns)
    names = [cell for cell, role in zip(row.cells[1:], roles[1:], strict=True) if cell and not role]
    if names and (roles[0] or not row.cells[0]) and not traits and any(is_trait(r.cells[0]) for r in below):
        if parts := [name for name in names if heading_key(name) in _PARTS_OF_A_RATING[:-2]]:
            raise Refusal(
                f"{row.where}: I can't tell whether {quote(parts[0])} is the rating or a part of it. "
                "Add a `Total` column."
            )
        if len(names) > 1 or roles[0] != "trait":
            return Layout("column per character", rows, index, columns)
    return None


def find_layout(rows: list[Row], is_trait: IsTrait) -> Layout | None:
    for index in range(min(len(rows), _SEARCHED_ROWS)):
        if layout := _headed(rows, index, is_trait):
            return layout
    pairs = [row for row in rows if len(row.cells) > 1]
    if all(len(row.cells) == 2 or _dots(row.cells[1:]) is not None for row in pairs) and any(
        is_trait(row.cells[0]) for row in pairs[:500]
    ):
        return Layout("row per trait", rows, -1, {"trait": 0, "rating": 1})
    return None


def _dots(cells: list[str]) -> int | None:
    """Dots kept one to a cell."""
    marks = [cell for cell in cells if cell]
    fits = all(cell in _FULL + _EMPTY for cell in marks) and not (
        len(marks) > 1 and len({*marks} & {"1", "0"}) not in (0, len({*marks}))
    )
    return sum(cell in _FULL for cell in marks) if fits else None


def _spanned(layout: Layout, row: Row, column: int) -> tuple[str, int]:
    """A value, and the column after it. A merged heading leaves those beside it empty, or numbered."""
    headings = layout.headings
    end = column + 1
    while end < len(row.cells) and not (headings[end] if end < len(headings) else ""):
        end += 1
    cells = row.cells[column:end]
    while len(cells) > 1 and _dots(cells) is None:
        cells.pop()
    if (len(cells) > 1 and any(cells[1:])) or (
        cells and cells[0] and cells[0] in _FULL and parse_rating(cells[0]) is None
    ):
        return str(_dots(cells)), column + len(cells)
    return row.cell(column), column + 1


def _past_the_headings(layout: Layout, row: Row, used: int, notes: list[str]) -> None:
    """A remark may stand there. A number there is likelier a value that has slipped a column."""
    for cell in filter(None, row.cells[max(len(layout.headings), used) :]):
        if parse_rating(cell) is not None:
            raise Refusal(
                f"{row.where} has {quote(cell)} past the last heading. Give its column a heading, "
                "or put quotes round a value that holds the separator."
            )
        notes.append(f"Skipped {quote(cell)}, past the last heading in {row.where.lower()}.")


def facts_of(layout: Layout, notes: list[str]) -> Iterator[Fact]:
    for row in layout.rows[: max(0, layout.header)]:
        notes.append(f"Skipped {row.where.lower()}, above the header: {quote(' '.join(row.cells))}.")
    readers = {
        "row per trait": _by_trait,
        "row per character": _by_character,
        "column per character": _by_column,
    }
    return readers[layout.kind](layout, notes)


def _by_trait(layout: Layout, notes: list[str]) -> Iterator[Fact]:
    columns = layout.columns
    body = layout.body
    character = ""
    for column, heading in enumerate(layout.headings):
        if heading and column not in columns.values() and any(row.cell(column) for row in body):
            notes.append(f"Skipped the column {quote(heading)}.")
    for row in body:
        label, _, category, favor, name = (row.cell(columns.get(role)) for role in HEADINGS)
        value, used = _spanned(layout, row, columns["rating"])
        _past_the_headings(layout, row, used, notes)
        unheaded = (
            n
            for n, heading in enumerate(layout.headings)
            if not heading and row.cell(n) and n not in (columns["trait"], *range(columns["rating"], used))
        )
        notes.extend(f"Skipped the column “number {n + 1}”." for n in unheaded)
        character = name or character  # a merged cell names the character once
        if not category and {fold(label), fold(name)} & {*SUMS}:
            notes.append(f"Skipped {row.where.lower()}, a sum: {quote(' '.join(row.cells))}.")
        elif label or value:
            yield Fact(row.where, character, label, value, category, favor if "favor" in columns else None)
        else:
            notes.append(f"Skipped {row.where.lower()}, which has no trait: {quote(' '.join(row.cells))}.")


def _by_character(layout: Layout, notes: list[str]) -> Iterator[Fact]:
    header = layout.headings
    names = layout.columns.get("character")
    body = layout.body
    seen: set[str] = set()
    for row in body:
        name = row.cell(names)
        if sum(map(bool, row.cells)) == 1 and (name or parse_rating(row.cells[-1]) is None):
            notes.append(f"Skipped {row.where.lower()}, which has no ratings: {quote(row.cells[-1])}.")
        elif fold(name) in SUMS:
            notes.append(f"Skipped {row.where.lower()}: {quote(name)}.")
        elif fold(name) in seen or (not name and names is not None and len(body) > 1):
            problem = f"{name} has two rows" if name else "it has no character's name"
            raise Refusal(f"{row.where}: {problem}. Give each character one row, with a `Name`.")
        else:
            seen.add(fold(name))
            if not all(row.cell(column) for column, heading in enumerate(header) if heading):
                notes.append("Where a cell is empty, the trait keeps its present or starting rating.")
            column = 0
            while column < len(header):
                value, after = _spanned(layout, row, column) if column != names else ("", column + 1)
                if value:
                    label = header[column] or f"column {column + 1}"
                    yield Fact(f"{row.where}, {quote(label)}", name, label, value)
                column = after
            _past_the_headings(layout, row, column, notes)


def _by_column(layout: Layout, notes: list[str]) -> Iterator[Fact]:
    header = layout.headings
    columns = layout.columns
    people = {
        n: name
        for n, name in enumerate(header)
        if n and name and not role_of(name) and heading_key(name) not in (*SUMS, *_PARTS_OF_A_RATING)
    }
    if len({*map(fold, people.values())}) < len(people):
        raise Refusal(
            f"{layout.rows[layout.header].where}: one name heads two columns. Give each character one."
        )
    notes.extend(
        f"Skipped the column {quote(name)}."
        for n, name in enumerate(header)
        if n and name and n not in people and not role_of(name)
    )
    for row in layout.body:
        values = {n: _spanned(layout, row, n) for n in people}
        _past_the_headings(layout, row, max((used for _, used in values.values()), default=0), notes)
        if fold(row.cells[0]) in SUMS or not any(value for value, _ in values.values()):
            notes.append(f"Skipped {row.where.lower()}: {quote(row.cells[0])}.")
            continue
        for n, name in people.items():
            if value := values[n][0]:
                yield Fact(
                    f"{row.where}, {quote(name)}",
                    name,
                    row.cells[0],
                    value,
                    row.cell(columns.get("category")),
                )
