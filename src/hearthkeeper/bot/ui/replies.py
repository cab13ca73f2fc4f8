"""A reply as plain data, and the message within Discord's limits that it becomes."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import discord

from ...engine import Text
from ...files import File
from .markdown import body, clip, escape, escaped, width

PAGE_WIDTH = 3200  # leaves room in a 4096 description for the footer lines
MENU_SIZE = 25


class Tone(IntEnum):
    OPEN = 0xE8A33D
    RESULT = 0x3BA58B
    CLOSED = 0x80848E
    PLAIN = 0x5B7FC7


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    target: str  # a verb of `cogs.clicks` and its arguments, joined by colons
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    target: str
    options: Sequence[tuple[str, str]]  # value and label


@dataclass(frozen=True, slots=True)
class Reply:
    title: str = ""  # engine text; all else here is markdown
    lines: Sequence[str] = ()
    footer: Sequence[str] = ()  # repeated on every page
    content: str = ""
    tone: Tone = Tone.PLAIN
    private: bool = False
    ping_users: Sequence[int] = ()
    ping_roles: Sequence[int] = ()
    buttons: Sequence[Button] = ()
    menu: Menu | None = None
    files: Sequence[File] = ()
    source: str = ""  # how a page button rebuilds it; without one, a long reply is attached instead
    page: int = 0


def from_text(text: Text, **extras: Any) -> Reply:
    return Reply(text.title, body(text), **extras)


def notice(message: str, buttons: Sequence[Button] = ()) -> Reply:
    """A private word to the caller."""
    lines = escaped(message.split("\n"))
    if width(content := "\n".join(lines)) > 2000:
        return Reply(lines=lines, private=True, buttons=buttons)
    return Reply(content=content, private=True, buttons=buttons)


def custom_id(campaign: int | None, target: str) -> str:
    """Posted buttons must keep working, so this shape and its verbs never change."""
    return f"hk:{campaign or 0:x}:{target}"


def paginate(lines: Sequence[str]) -> list[list[str]]:
    """Split between lines. A page that starts mid-section repeats the section's heading."""
    pages: list[list[str]] = [[]]
    used, heading = 0, ""
    for line in lines:
        is_heading = line.startswith("**") and line.endswith("**")
        if pages[-1] and used + width(line) + 200 * is_heading > PAGE_WIDTH:
            pages.append([f"{heading} (continued)"] if heading and line and not is_heading else [])
            used = sum(map(width, pages[-1]))
        heading = line if is_heading else heading
        pages[-1].append(line)
        used += width(line) + 1
    return pages


def message_of(reply: Reply, campaign: int | None) -> dict[str, Any]:
    """Keyword arguments for sending the reply. Files are used up by a send, so build them for each try."""
    title, lines = escape(reply.title), reply.lines
    if width(title) > 256:
        title, lines = "", [f"**{title}**", *lines]
    pages, files, buttons, footer = (
        paginate(lines),
        list(reply.files),
        list(reply.buttons),
        list(reply.footer),
    )
    number = max(0, min(reply.page, len(pages) - 1))
    if len(pages) > 1 and reply.source:
        footer.append(f"Page {number + 1} of {len(pages)}")
        buttons.append(Button("Previous", f"page:{number - 1}:{reply.source}", disabled=number == 0))
        buttons.append(Button("Next", f"page:{number + 1}:{reply.source}", disabled=number == len(pages) - 1))
    elif len(pages) > 1:
        footer.append("This goes on. All of it is in the attached file.")
        files.append(File("in-full.md", "\n".join([title, *lines]).encode()))
    description = "\n".join([*pages[number], *([""] if footer else []), *footer]).strip()
    embed = discord.Embed(title=title or None, description=description or None, colour=int(reply.tone))
    for file in files:
        if file.name.endswith(".png"):
            embed.set_image(url=f"attachment://{file.name}")
    users, roles = (list(map(discord.Object, ids)) for ids in (reply.ping_users, reply.ping_roles))
    message: dict[str, Any] = {
        "content": reply.content or None,
        "embeds": [embed] if title or description else [],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=roles, replied_user=False
        ),
    }
    if buttons or reply.menu:
        message["view"] = _view(buttons, reply.menu, campaign)
    if files:
        message["files"] = [discord.File(io.BytesIO(file.data), file.name) for file in files]
    return message


def edit_of(reply: Reply, campaign: int | None) -> dict[str, Any]:
    """Keyword arguments for turning an existing message into the reply."""
    message = message_of(reply, campaign)
    return {"view": None, "attachments": message.pop("files", []), **message}


def _view(buttons: Sequence[Button], menu: Menu | None, campaign: int | None) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    if menu and menu.options:
        options = [
            discord.SelectOption(label=clip(label, 100), value=value)
            for value, label in menu.options[:MENU_SIZE]
        ]
        target = custom_id(campaign, menu.target)
        view.add_item(
            discord.ui.Select(custom_id=target, placeholder=clip(menu.prompt, 150), options=options)
        )
    for button in buttons:
        target = custom_id(campaign, button.target)
        view.add_item(
            discord.ui.Button(
                label=button.label, custom_id=target, style=button.style, disabled=button.disabled
            )
        )
    view.stop()  # so that discord.py keeps nothing in memory: `cogs.clicks` routes by the id alone
    return view
