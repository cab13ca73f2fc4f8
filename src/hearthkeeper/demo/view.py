"""A channel as one person sees it, as plain data for the page."""

from typing import Any

import discord

from ..bot.ui.next_steps import GM_DESK
from .controls import buttons_of, verb_of
from .world import World

Json = dict[str, Any]
_SHOWN = 60


def _is_the_tables_panel(message: discord.Message) -> bool:
    has_the_desk = any(verb_of(button) == GM_DESK.target for button in buttons_of(message))
    return has_the_desk and not message.flags.ephemeral


def _apps(world: World) -> list[str]:
    """The commands in a message's menu."""
    return [command.name for command in world.bot.tree.get_commands(type=discord.AppCommandType.message)]


def _as_data(world: World, message: discord.Message) -> Json:
    return {
        "id": str(message.id),
        "private": message.flags.ephemeral,
        "content": message.content,
        "embeds": [embed.to_dict() for embed in message.embeds],
        "components": [component.to_dict() for component in message.components],
        "files": [file.filename for file in message.attachments],
        "cause": world.causes.get(message.id, ""),
        "author": "" if message.author.bot else world.names[str(message.author.id)],
        "apps": [] if message.author.bot else _apps(world),
    }


def view_of(world: World, history: list[discord.Message]) -> Json:
    """The latest messages, and the table's panel however old it is, as if a GM had pinned it."""
    kept = [message for message in history if message.id not in world.dismissed]
    panel = next(filter(_is_the_tables_panel, reversed(kept)), None)
    shown = kept[-_SHOWN:]
    if panel and panel not in shown:
        shown.insert(0, panel)
    return {
        "messages": [_as_data(world, message) for message in shown],
        "pinned": str(panel.id) if panel else None,
        "names": world.names,
    }
