"""CSV and xlsx files as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..engine import Refusal
from ..engine.names import clean

MOST_BYTES = 2 * 1024 * 1024
MOST_UNPACKED = 20 * 1024 * 1024
MOST_ROWS = 5000
MOST_COLUMNS = 600
SEPARATORS = ",;\t|"
_LAST_ROW = "\ufdd0"  # reserved by Unicode for uses like this
GUARDED = re.compile(r"'*[=+\-@]")
"""A spreadsheet would take such text for a formula, so a CSV export puts an apostrophe before it."""


class Row(NamedTuple):
    where: str
    cells: list[str]  # without the empty ones at the end

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            "That file is over 2 MB. Save just the sheet's own rows and columns, and send it again."
        )


def _rows(raw: Iterable[Iterable[str]], most: int = MOST_ROWS) -> list[Row]:
    rows: list[Row] = []
    for number, values in enumerate(raw, 1):
        cells = [clean(value) if value else "" for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(f"Row {number}", cells))
        if len(rows) > most or number > 20 * MOST_ROWS or len(cells) > MOST_COLUMNS:
            raise Refusal(
                f"That file has more than {MOST_ROWS:,} rows or {MOST_COLUMNS} columns. "
                "Save just the sheet's own cells, and send it again."
            )
    return rows


def csv_readings(text: str) -> Iterator[list[Row]]:
    """The rows under each separator that the text may use. The caller keeps the one with a header."""
    declared = re.match(r'"?sep=(.)"?[ ,;]*(?=[\r\n])', text)
    text = text[declared.end() if declared else 0 :].rstrip("\x1a")
    for separator in (
        declared[1] if declared else sorted(filter(text.count, SEPARATORS), key=text.count, reverse=True)
    ):
        # The closing row shows whether a quotation mark was left open, and swallowed those after it.
        source = io.StringIO(f"{text}\n{_LAST_ROW}", newline="")
        try:
            reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
            *rows, last = _rows((map(_unguarded, row) for row in reader), MOST_ROWS + 1)
        except (csv.Error, ValueError, TypeError):
            continue
        if last.cells != [_LAST_ROW]:
            raise Refusal(f"{last.where} opens a quotation mark that never closes. Close it, or remove it.")
        yield rows


def _unguarded(cell: str) -> str:
    if formula := re.fullmatch(r'="(.*)"', cell):
        return formula[1]
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell


def xlsx_tabs(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # late: most runs of the bot never see a workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise Refusal(
                    "That workbook unpacks to over 20 MB. Save the sheet alone as CSV, and send that."
                )
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=v) for v in (True, False)
            )
            tabs = zip(values.worksheets, formulas.worksheets, strict=True)
            return {clean(tab.title): _rows(_xlsx_rows(tab, twin)) for tab, twin in tabs}
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever its parsers happen to
        raise Refusal("I can't open that workbook. Save it again as xlsx or CSV, with no password.") from None


def _xlsx_rows(values: Any, formulas: Any) -> Iterator[Iterator[str]]:
    for tab in (values, formulas):
        tab.reset_dimensions()  # some programs record a wrong size, which would hide rows
    for row, twin in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        yield map(_xlsx_text, row, twin)


def _xlsx_text(cell: Any, twin: Any) -> str:
    if cell.value is None:
        # A formula that was never calculated must not pass for an empty cell.
        return str(twin.value) if twin.data_type == "f" and cell.data_type != "str" else ""
    if type(cell.value) in (int, float) and re.search(r'(?<![\\"])%', cell.number_format or ""):
        return f"{cell.value * 100:.6g}%"
    return str(cell.value)
