"""Pop-up forms. Like buttons they are routed by their id, so one left open survives a restart."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Sheet, Table
from ...engine.basics import limits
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
    help: str = ""
    is_a_file: bool = False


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


def character_form(is_new: bool, origin: str, name: str = "", asks_for_category: bool = False) -> Form:
    """`origin` is the panel to draw again: `desk:0`, or `character:` and a sheet's number."""
    file = "A file, if you have one" if is_new else "A file"
    kinds = "CSV, xlsx, or your character tool's JSON"
    fields = [
        Field("Name", limits.NAME, name, help="May be left empty if the file gives it"),
        Field(file, 0, required=not is_new, help=kinds, is_a_file=True),
    ]
    if asks_for_category:
        help = "For traits that I don't know: one, or a list like skill: Sail, Haggle; skip: Age"
        fields.append(Field("Category", MOST_TEXT, help=help))
    if is_new:
        return Form("New character", f"made:{origin}", fields)
    return Form("Import a file", f"imported:{origin}", fields)


RULES_FORM = Form(
    "Send a rules file",
    "adopt",
    [
        Field(
            "A ruleset, as plain text",
            0,
            required=True,
            help="You see what would change first",
            is_a_file=True,
        )
    ],
)
