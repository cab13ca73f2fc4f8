"""Sheets as CSV, xlsx or JSON, in a form that `sheet_reader` reads back the same."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Literal

from ..engine import Refusal, Sheet, Table
from ..engine.play.lookup import in_order
from ..engine.reports.sheets import pools_of
from ..engine.state.codec import plain
from . import FORMAT, File, file_stem
from .grids import GUARDED, MOST_ROWS
from .json_sheets import NOTE_CATEGORY
from .sheet_builder import POINTS_CATEGORY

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
                "notes": dict(who.every("detail", "note").values()),
            }
            for who in people
        ]
        document = {
            "format": FORMAT,
            "system": table.rules.extends or table.rules.key,
            "characters": characters,
        }
        return File(name, json.dumps(document, ensure_ascii=False, indent=1).encode())
    rows: _Rows = [["Character", "Trait", "Rating", "Category", "Favored"]]
    for who in people:
        for trait in in_order(table, who):
            favor = {"normal": "", "favored": "yes"}.get(trait.favor, trait.favor)
            rows.append([who.name, trait.name, trait.rating, trait.category, favor])
        rows.extend(
            [who.name, key, points, POINTS_CATEGORY, ""] for key, points in pools_of(table, who).items()
        )
        rows.extend(
            [who.name, label, text, NOTE_CATEGORY, ""] for label, text in who.every("detail", "note").values()
        )
    if format == "xlsx" and len(rows) > MOST_ROWS:
        raise Refusal(f"That is over {MOST_ROWS:,} rows. Choose `csv`, or fewer characters.")
    return File(name, _csv(rows) if format == "csv" else _xlsx(rows))


def _csv(rows: _Rows) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{c}" if isinstance(c, str) and GUARDED.match(c) else c for c in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads accents


def _xlsx(rows: _Rows) -> bytes:
    # Imported here because most runs of the bot never see a workbook.
    from openpyxl import Workbook

    book = Workbook()
    tab = book.worksheets[0]
    tab.title = "Sheets"
    tab.freeze_panes = "A2"
    for column in "ABD":
        tab.column_dimensions[column].width = 24
    for row in rows:
        tab.append(row)
    for cell in (cell for cells in tab.iter_rows() for cell in cells if isinstance(cell.value, str)):
        cell.data_type = "s"  # Text that starts with `=` must not become a formula.
        cell.quotePrefix = bool(GUARDED.match(str(cell.value)))
    book.save(out := io.BytesIO())
    return out.getvalue()
