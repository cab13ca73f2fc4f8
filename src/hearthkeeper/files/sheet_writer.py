"""Sheets as CSV, xlsx or JSON, in a form that `sheet_reader` reads back the same."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Literal

from ..engine import Sheet, Table
from ..engine.codec import plain
from ..engine.reports.sheets import pools_of
from ..engine.traits import in_order
from . import FORMAT, File, file_stem
from .grids import GUARDED
from .sheet_reader import POINTS_CATEGORY

Format = Literal["csv", "xlsx", "json"]
_Rows = list[list[str | int]]


def write_sheets(table: Table, people: Sequence[Sheet], format: Format) -> File:
    name = f"{file_stem(people[0].name if len(people) == 1 else 'party')}.{format}"
    if format == "json":
        characters = [
            {
                "name": who.name,
                "traits": list(map(plain, in_order(table, who))),
                "pools": pools_of(table, who),
            }
            for who in people
        ]
        document = {"format": FORMAT, "system": table.game.book.key, "characters": characters}
        return File(name, json.dumps(document, ensure_ascii=False, indent=1).encode())
    rows: _Rows = [["Character", "Trait", "Rating", "Category", "Favored"]]
    for who in people:
        for trait in in_order(table, who):
            favor = {"normal": "", "favored": "yes"}.get(trait.favor, trait.favor)
            rows.append([who.name, trait.name, trait.rating, trait.category, favor])
        rows.extend(
            [who.name, key, points, POINTS_CATEGORY, ""] for key, points in pools_of(table, who).items()
        )
    return File(name, _csv(rows) if format == "csv" else _xlsx(rows))


def _csv(rows: _Rows) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{c}" if isinstance(c, str) and GUARDED.match(c) else c for c in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads accents


def _xlsx(rows: _Rows) -> bytes:
    from openpyxl import Workbook  # late: most runs of the bot never see a workbook

    book = Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Sheets", "A2"
    for column in "ABD":
        tab.column_dimensions[column].width = 24
    for row in rows:
        tab.append(row)
    for cell in (cell for cells in tab.iter_rows() for cell in cells if isinstance(cell.value, str)):
        cell.data_type = "s"  # never a formula
        cell.quotePrefix = bool(GUARDED.match(str(cell.value)))
    book.save(out := io.BytesIO())
    return out.getvalue()
