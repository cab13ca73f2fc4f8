"""A message of the bot's as plain text, for a terminal."""

import re
from datetime import UTC, datetime

import discord

from .controls import buttons_of, menus_of, texts_of
from .world import World, rows_of

_MESSAGE_LINK = re.compile(r"https://discord\.com/channels/[0-9]+/([0-9]+)/[0-9]+")


def _date(found: re.Match[str]) -> str:
    return datetime.fromtimestamp(int(found[1]), UTC).date().isoformat()


def _plain(world: World, markdown: str) -> str:
    names = world.names
    text = re.sub(r"<([@#])&?([0-9]+)>", lambda found: found[1] + names.get(found[2], "someone"), markdown)
    text = re.sub(r"\[(.*?)(?<!\\)\]\(https://discord\.com/[^)]*\)", r"\1", text)
    text = _MESSAGE_LINK.sub(lambda found: "#" + names.get(found[1], "somewhere"), text)
    text = re.sub(r"^(#{1,3}|-#) ", "", text, flags=re.MULTILINE)
    text = re.sub(r"<t:([0-9]+):d>", _date, text)
    return re.sub(r"\\(.)|\*\*|\u200b", lambda found: found[1] or "", text)


def words_of(world: World, message: discord.Message) -> list[str]:
    """What it says, without its buttons and menus."""
    parts: list[str | None] = [message.content, *texts_of(message)]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return _plain(world, "\n".join(filter(None, parts))).splitlines()


def _row_line(row: discord.SelectOption) -> str:
    words = f"{row.label} · {row.description}" if row.description else row.label
    return f"  ✓ {words}" if row.default else f"  - {words}"


def lines_of(world: World, message: discord.Message) -> list[str]:
    lines = words_of(world, message)
    for menu in menus_of(message):
        lines.append(f"[{menu.placeholder} ▾]")
        lines += map(_row_line, rows_of(menu))
    lines.append(" ".join(f"[{button.label}]" for button in buttons_of(message)))
    return [line for line in lines if line]


def boxed(lines: list[str]) -> str:
    """Set apart from what was typed, and from the next message."""
    return "".join(f"  │ {line}\n" for line in lines) + "  ╵"
