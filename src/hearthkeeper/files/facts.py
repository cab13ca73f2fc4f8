"""One labelled value in a file, whatever its layout, and the words that head a file's columns."""

import re
from typing import NamedTuple

from ..engine.basics import limits
from ..engine.basics.names import fold

HEADINGS = {
    "trait": ("trait", "traits", "traitname", "skill", "skills", "stat", "attribute", "ability", "field"),
    "rating": ("rating", "ratings", "value", "dots", "score", "rank", "level"),
    "category": ("category", "type", "kind"),
    "favor": ("favored", "favoured", "favor", "favour"),
    "character": ("character", "charactername", "name", "pc"),
}
SUMS = ("total", "totals", "sum", "average")
NO_RATING = ("-", "–", "—", "n/a", "none")


class Fact(NamedTuple):
    where: str
    character: str
    label: str
    value: str
    category: str = ""
    favor: str | None = None  # None when the file has no column for it


def heading_key(cell: str) -> str:
    """Without what is in brackets: `Rating (dots)` is `rating`."""
    return "" if len(cell) > limits.NAME else re.sub(r"\([^()]*\)|[\W_]", "", fold(cell))


def role_of(heading: str) -> str | None:
    key = heading_key(heading)
    return next((role for role, names in HEADINGS.items() if key in names), None)
