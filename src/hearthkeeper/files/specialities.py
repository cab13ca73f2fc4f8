"""Specialities that a file rates and doesn't name, such as `Art (???)`."""

import re

from ..engine.actions.imports import Imported
from .notes import Notes

_UNNAMED = re.compile(r".+ \((\?+|typed|any|none|specify)( [0-9]+)?\)", re.I)


def note_unnamed(name: str, rating: int, notes: Notes) -> None:
    notes.name(
        "The file names no speciality for {}. To name one, `/character set` it as `Skill (Speciality)` "
        "with the same rating, and `/character remove-trait` the old name.",
        f"{name} {rating}",
    )


def note_placeholders(sheet: Imported, notes: Notes) -> None:
    for trait in sheet["traits"]:
        if trait["rating"] and _UNNAMED.fullmatch(trait["name"]):
            note_unnamed(trait["name"], trait["rating"], notes)
