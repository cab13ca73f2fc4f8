"""The messages that `rules try` has shown, and the buttons and menus that are still on them."""

from dataclasses import dataclass, replace

import discord

from .choosing import place_of, places_of, quoted
from .controls import buttons_of, menus_of
from .picking import menu_for, values_for
from .plain_text import lines_of, words_of
from .typing_in import Mistyped
from .world import GM, PEOPLE, World, rows_of

_LISTED_MESSAGES = 3  # whose buttons are offered when a label is not found
_READABLE_FILES = (".md", ".toml", ".csv", ".txt")


@dataclass(frozen=True, slots=True)
class Shown:
    message: discord.Message
    lines: list[str]
    cause: str  # the person who sees it, if it is private; otherwise the last to change it
    first_cause: str  # who brought it up

    @property
    def buttons(self) -> list[discord.Button]:
        return buttons_of(self.message)

    @property
    def menus(self) -> list[discord.SelectMenu]:
        return menus_of(self.message)

    @property
    def is_private(self) -> bool:
        return self.message.flags.ephemeral

    @property
    def is_a_card(self) -> bool:
        return any(button.label == "Deny" for button in self.buttons)


def _is_a_players_copy(shown: Shown) -> bool:
    return shown.is_a_card and shown.is_private and shown.cause != GM


class Screen:
    def __init__(self, world: World, table: str) -> None:
        self._world = world
        self._table = table
        self._shown: dict[int, Shown] = {}  # in the order last printed

    def look(self, person: str) -> list[Shown]:
        """What is new or changed, after that person has done something."""
        changed = []
        visible = self._visible({person, *(shown.cause for shown in self._shown.values())})
        self._shown = {id: shown for id, shown in self._shown.items() if id in visible}
        for id, message in sorted(visible.items()):
            before = self._shown.get(id)
            lines = lines_of(self._world, message)
            if before and before.lines == lines:
                self._shown[id] = replace(before, message=message)
                continue
            cause = before.cause if before and before.is_private else person
            self._shown.pop(id, None)
            self._shown[id] = Shown(message, lines, cause, before.first_cause if before else person)
            changed.append(self._shown[id])
        return changed

    def _visible(self, people: set[str]) -> dict[int, discord.Message]:
        """A GM's press may change a player's private message."""
        return {
            message.id: message
            for channel in self._world.channels.values()
            for person in people
            for message in channel.history(viewer=self._world.people[person])
        }

    def is_current(self, shown: Shown) -> bool:
        now = self._shown.get(shown.message.id)
        return now is not None and now.lines == shown.lines

    async def in_full(self, shown: Shown) -> list[str]:
        """With where it is, who sees it, and its files."""
        lines = []
        channel = shown.message.channel.id
        if channel != self._world.channels[self._table].id:
            lines += [f"(in #{key})" for key, each in self._world.channels.items() if each.id == channel]
        if shown.is_private:
            lines.append(f"(only {PEOPLE[shown.cause]} sees this)")
        lines += shown.lines
        for file in shown.message.attachments:
            lines.append(f"(file: {file.filename})")
            if file.filename.endswith(_READABLE_FILES):
                lines += (await file.read()).decode("utf-8-sig", "replace").splitlines()
        return lines

    def _newest_first(self, person: str | None) -> list[Shown]:
        """With no person, everybody's private messages count. A player's copy of a card comes last."""
        every = reversed(self._shown.values())
        seen = [shown for shown in every if not shown.is_private or person in (None, shown.cause)]
        return seen if person else sorted(seen, key=_is_a_players_copy)

    def button(self, typed: str, person: str | None) -> tuple[Shown, discord.Button]:
        """`Approve` is the latest such button; `Approve on Brawl` looks only at messages that say so."""
        label, _, words = typed.partition(" on ")
        messages = [shown for shown in self._newest_first(person) if shown.buttons]
        if not messages:
            raise Mistyped("No message has a button to press.")
        if words:
            messages = [shown for shown in messages if places_of(words, words_of(self._world, shown.message))]
            if not messages:
                raise Mistyped(f"No message with buttons says “{words}”.")
        for shown in messages:
            labels = [button.label or "" for button in shown.buttons]
            if places_of(label, labels):
                return shown, shown.buttons[place_of(label, labels, "button")]
        recent = [button.label or "" for shown in messages[:_LISTED_MESSAGES] for button in shown.buttons]
        missing = f"There is no button “{label}”." if label else "Name a button."
        raise Mistyped(f"{missing} You can press {quoted(recent)}.")

    def choices(self, typed: str, person: str | None) -> tuple[Shown, discord.SelectMenu, list[str]]:
        """In the latest message whose menus have such a row."""
        messages = [shown for shown in self._newest_first(person) if shown.menus]
        if not messages:
            raise Mistyped("No message has a menu to pick from.")
        for shown in messages:
            if found := menu_for(typed, shown.menus):
                menu, words = found
                return shown, menu, values_for(words, menu)
        labels = [row.label for menu in messages[0].menus for row in rows_of(menu)]
        missing = f"There is no choice “{typed}”." if typed else "Name a choice."
        raise Mistyped(f"{missing} Choose {quoted(labels)}.")
