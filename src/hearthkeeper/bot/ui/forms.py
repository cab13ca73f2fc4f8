"""Pop-up forms. Like buttons they are routed by their id, so one left open survives a restart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from ...engine import Sheet, Table
from ...engine.reports.form import REST, form_fields
from .markdown import clip
from .replies import custom_id

MOST_FIELDS = 5
MOST_TEXT = 4000


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    most: int
    text: str = ""
    placeholder: str = ""
    required: bool = False


def form(title: str, campaign: int, target: str, fields: Sequence[Field]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id(campaign, target))
    for number, field in enumerate(fields):
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"field{number}",
            style=discord.TextStyle.paragraph if field.most > 100 else discord.TextStyle.short,
            default=field.text or None,
            placeholder=clip(field.placeholder, 100) or None,
            required=field.required,
            max_length=field.most,
        )
        modal.add_item(discord.ui.Label(text=clip(field.label, 45), component=box))
    modal.stop()  # so that discord.py keeps nothing in memory
    return modal


def sheet_fields(table: Table, who: Sheet) -> list[Field]:
    """A line left out simply stays as it is. The last box keeps room for more."""
    return [
        Field(
            label,
            MOST_TEXT,
            clip("\n".join(lines) + "\n", MOST_TEXT - 1000 * (label == REST)).rpartition("\n")[0],
            table.rules.example,
        )
        for label, lines in form_fields(table, who, MOST_FIELDS).items()
    ]


def submitted(data: Mapping[str, Any]) -> list[str]:
    """What was chosen in a menu, or typed in each box of a form."""

    def walk(part: Mapping[str, Any]) -> Iterator[str]:
        if "component" in part:
            yield from walk(part["component"])
        elif "components" in part:
            for child in part["components"]:
                yield from walk(child)
        else:
            yield from part.get("values") or [part.get("value") or ""]

    return list(walk(data))
