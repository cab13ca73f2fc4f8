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


def _file_fields(label: str, is_required: bool, asks_for_category: bool) -> list[Field]:
    file = Field(
        label, 0, required=is_required, help="CSV, xlsx, or your character tool's JSON", is_a_file=True
    )
    help = "For traits that I don't know: one, or a list like skill: Sail, Haggle; skip: Age"
    return [file, Field("Category", MOST_TEXT, help=help)] if asks_for_category else [file]


def new_character_form(origin: str, asks_for_category: bool = False) -> Form:
    """`origin` is the panel to draw again: `desk` or `character`."""
    name = Field("Name", limits.NAME, help="May be left empty if the file gives it")
    fields = [name, *_file_fields("A file, if you have one", False, asks_for_category)]
    return Form("New character", f"made:{origin}", fields)


def import_form(owner: int, asks_for_category: bool = False) -> Form:
    """For that sheet; or with 0, from the desk, for whoever the file names."""
    return Form("Import a file", f"imported:{owner}", _file_fields("A file", True, asks_for_category))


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
