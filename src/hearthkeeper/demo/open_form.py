"""A form that the bot has opened in `rules try`, and what has been typed into it so far."""

from dataclasses import dataclass
from typing import Any

import discord
import simcord

from .choosing import place_of, quoted
from .seat import Upload
from .typing_in import Mistyped
from .uploads import file_at


@dataclass
class _Box:
    label: str
    description: str
    component: dict[str, Any]
    answer: str | Upload

    @property
    def is_a_file(self) -> bool:
        return bool(self.component["type"] == discord.ComponentType.file_upload.value)

    @property
    def is_required(self) -> bool:
        return bool(self.component.get("required"))

    def lines(self) -> list[str]:
        text = ", ".join((self.component.get("value") or "").splitlines())
        notes = ["required" if self.is_required else "", "a file's path" if self.is_a_file else ""]
        note = " · ".join(filter(None, [*notes, self.description]))
        first = f"{self.label}: {text}".strip()
        return [first, f"  ({note})"] if note else [first]

    def fill(self, text: str) -> None:
        if self.is_a_file:
            self.answer = file_at(text) if text else ""
            return
        most = self.component["max_length"]
        if len(text) > most:
            raise Mistyped(f"“{self.label}” holds {most} characters at most. Shorten that.")
        self.answer = text


def _box(row: dict[str, Any]) -> _Box:
    component = row["component"]
    return _Box(row["label"], row.get("description") or "", component, component.get("value") or "")


class OpenForm:
    def __init__(self, opening: simcord.InteractionResult, modal: dict[str, Any], person: str) -> None:
        self.opening = opening
        self.person = person
        self._title: str = modal["title"]
        self._boxes = [_box(row) for row in modal["components"]]

    @property
    def has_one_box(self) -> bool:
        return len(self._boxes) == 1

    def lines(self) -> list[str]:
        lines = [f"Form: {self._title}", *(line for box in self._boxes for line in box.lines())]
        if self.has_one_box:
            return [*lines, "(type `fill PATH`)" if self._boxes[0].is_a_file else "(type `fill TEXT`)"]
        return [*lines, "(type `fill BOX: TEXT` for each box to change, and then `submit`)"]

    def fill(self, typed: str) -> None:
        """The text replaces what the box held."""
        if self.has_one_box:
            self._boxes[0].fill(typed.strip())
            return
        labels = [box.label for box in self._boxes]
        name, colon, text = typed.partition(":")
        if not colon:
            raise Mistyped(f"Start with a box and a colon. The boxes are {quoted(labels)}.")
        self._boxes[place_of(name, labels, "box")].fill(text.strip())

    def values(self) -> dict[str, str | Upload]:
        for box in self._boxes:
            if box.is_required and not box.answer:
                raise Mistyped(f"“{box.label}” can't be left empty. Give it with `fill`.")
        sent = [box for box in self._boxes if box.answer or not box.is_a_file]
        return {box.component["custom_id"]: box.answer for box in sent}
