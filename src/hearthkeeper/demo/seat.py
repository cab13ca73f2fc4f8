"""One visitor's seat at a table: what they see, and what they do, as plain data for the page."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from .typing_in import Command, Mistyped, read_line, value_of
from .world import PEOPLE, World

Json = dict[str, Any]
_SHOWN = 60


class Seat:
    def __init__(self, world: World, table: str, person: str) -> None:
        self.world = world
        self.channel = world.channels[table]
        self.actor = world.people[person]
        every = world.bot.tree.walk_commands()
        self.commands: Mapping[str, Command] = {
            c.qualified_name: c for c in every if isinstance(c, app_commands.Command)
        }

    @property
    def _things(self) -> dict[str, Any]:
        return {**{PEOPLE[key]: actor for key, actor in self.world.people.items()}, **self.world.channels}

    def message(self, id: str) -> discord.Message:
        found = next((m for m in self.channel.history(viewer=self.actor) if str(m.id) == id), None)
        if found is None:
            raise Mistyped("That message is gone.")
        return found

    def view(self) -> Json:
        messages = [
            {
                "id": str(message.id),
                "private": message.flags.ephemeral,
                "content": message.content,
                "embeds": [embed.to_dict() for embed in message.embeds],
                "rows": [row.to_dict() for row in message.components],
                "files": [file.filename for file in message.attachments],
                "cause": self.world.causes.get(message.id, ""),
            }
            for message in self.channel.history(viewer=self.actor)[-_SHOWN:]
        ]
        return {"messages": messages, "names": {str(thing.id): name for name, thing in self._things.items()}}

    async def send(self, typed: str, file: Mapping[str, str] | None) -> Any:
        line = read_line(self.commands, typed)
        if line is None:
            raise Mistyped("That is not one of the bot's commands. Type / to see them.")
        options = {}
        for option in line.command.parameters:
            if option.type is Kind.attachment and file:
                options[option.name] = (file["name"], base64.b64decode(file["data"]))
            elif line.options.get(option.name):
                options[option.name] = value_of(option, line.options[option.name], self._things)
            elif option.required:
                raise Mistyped(
                    "Choose a file with 📎 first."
                    if option.type is Kind.attachment
                    else f"Add {option.name}: and then: {option.description}."
                )
        result = await self.actor.slash(self.channel, line.command.qualified_name, **options)
        for message in filter(None, [result.response, *result.followups[:1]]):
            self.world.causes[message.id] = f"{self.world.name_of(self.actor)} used {typed.strip()[:120]}"
            if not result.deferred:
                break
        return result

    async def suggest(self, typed: str) -> list[Json]:
        """Each with the whole line that choosing it would give."""
        line = read_line(self.commands, typed, whole=False)
        if line is None:
            wanted = typed.strip().lstrip("/").lower()
            names = sorted(
                (name for name in self.commands if wanted in name),
                key=lambda name: not name.startswith(wanted),
            )
            return [
                {"label": f"/{name}", "note": self.commands[name].description, "line": f"/{name} "}
                for name in names[:25]
            ]
        command = line.command
        options = dict(line.options)
        unused = [o for o in command.parameters if o.name not in options and o.type is not Kind.attachment]
        focus = next(reversed(options), None) or next((o.name for o in unused if o.required), None)
        start = f"/{command.qualified_name} " + "".join(
            f"{key}:{value} " for key, value in options.items() if key != focus
        )
        finished = typed.endswith(" ") and options.get(focus or "")
        values = [] if finished or not focus else await self._values(command, focus, options)
        rest = f"{start}{focus}:{options[focus]} " if focus and options.get(focus) else start
        return [
            *({"label": label, "note": "", "line": f"{start}{focus}:{value} "} for label, value in values),
            *(
                {"label": f"{o.name}:", "note": o.description, "line": f"{rest}{o.name}:"}
                for o in unused
                if o.name != focus and not values
            ),
        ]

    async def _values(
        self, command: Command, focus: str, options: Mapping[str, str]
    ) -> list[tuple[str, str]]:
        option = next(o for o in command.parameters if o.name == focus)
        typed = options.get(focus, "")
        filled = {}
        if not option.autocomplete:
            fixed = {Kind.boolean: ["True", "False"], Kind.channel: [*self.world.channels]}.get(
                option.type, [c.name for c in option.choices]
            )
            words = [*PEOPLE.values()] if option.type in (Kind.user, Kind.mentionable) else fixed
            return [(word, word) for word in words if word.lower().startswith(typed.lower())]
        for other in (o for o in command.parameters if o.name != focus and options.get(o.name)):
            with suppress(Mistyped):
                filled[other.name] = value_of(other, options[other.name], self._things)
        offered = await self.actor.autocomplete(self.channel, command.qualified_name, focus, typed, **filled)
        return [(choice["name"], choice["value"]) for choice in offered]
