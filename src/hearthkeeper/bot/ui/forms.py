"""Pop-up forms. Like buttons they are routed by their id, so one left open survives a restart."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Sheet, Table
from ...engine.reports.form import REST, form_fields
from .markdown import clip

MOST_FIELDS = 5
MOST_TEXT = 4000
_ROOM_TO_ADD = 1000


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    most: int
    text: str = ""
    placeholder: str = ""
    required: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    target: str
    fields: Sequence[Field]


def sheet_fields(table: Table, who: Sheet) -> list[Field]:
    """A line that doesn't fit is left out, and so stays as it is. The last box keeps room for more."""
    fields = []
    for label, lines in form_fields(table, who, MOST_FIELDS).items():
        room = MOST_TEXT - _ROOM_TO_ADD if label == REST else MOST_TEXT
        whole_lines = clip("\n".join(lines) + "\n", room).rpartition("\n")[0]
        fields.append(Field(label, MOST_TEXT, whole_lines, table.rules.example))
    return fields
