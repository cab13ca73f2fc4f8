"""A reply as plain data, and the message within Discord's limits that it becomes."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import discord

from ...engine import Text
from ...files import File
from ..services.forgetting import NOBODY, NOBODYS_NAME
from .markdown import body, clip, escape, escaped, width

PAGE_WIDTH = 3200  # leaves room in a 4096 description for the footer lines
MENU_SIZE = 25
_NOBODY = {str(NOBODY): NOBODYS_NAME}
_MENTION = re.compile(r"<@([0-9]+)>")


class Tone(IntEnum):
    OPEN = 0xE8A33D
    RESULT = 0x9B84EC  # for a success and a failure alike: the title says which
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
    several: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    title: str = ""  # engine text; all else here is markdown
    lines: Sequence[str] = ()
    footer: Sequence[str] = ()  # repeated on every page
    byline: str = ""  # plain text and mentions, in small print
    content: str = ""
    tone: Tone = Tone.PLAIN
    private: bool = False
    ping_users: Sequence[int] = ()
    ping_roles: Sequence[int] = ()
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = ()
    keeps_files: bool = False  # as an edit, it leaves the message's own files in place
    source: str = ""  # how a page button rebuilds it; without one, a long reply is attached instead
    page: int = 0


@dataclass(frozen=True, slots=True)
class MessageContext:
    """The campaign that a message is posted for."""

    campaign: int
    people: Mapping[str, str] = field(default_factory=dict)

    def named(self, line: str, write: Callable[[str], str] = escape) -> str:
        """Names for mentions. In an embed, a phone shows a mention as a number unless it has met the user."""
        if "<@" not in line:
            return line
        return _MENTION.sub(lambda m: write(name) if (name := self.name_of(m[1])) else m[0], line)

    def name_of(self, id: str) -> str | None:
        return self.people.get(id) or _NOBODY.get(id)


def from_text(text: Text, **extras: Any) -> Reply:
    return Reply(text.title, body(text), **extras)


def notice(message: str, buttons: Sequence[Button] = ()) -> Reply:
    """A private word to the caller."""
    lines = escaped(message.split("\n"))
    if width(content := "\n".join(lines)) > 2000:
        return Reply(lines=lines, private=True, buttons=buttons)
    return Reply(content=content, private=True, buttons=buttons)


def custom_id(campaign: int, target: str) -> str:
    """Posted buttons must keep working, so this shape and its verbs never change."""
    return f"hk:{campaign:x}:{target}"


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


def has_files(reply: Reply) -> bool:
    return bool(reply.files) or (
        not reply.source and sum(map(len, reply.lines)) > PAGE_WIDTH // 4 and len(paginate(reply.lines)) > 1
    )


def _embed(reply: Reply, context: MessageContext, files: list[File], buttons: list[Button]) -> discord.Embed:
    """One page of the reply. What it takes to reach the rest is added to `files` or `buttons`."""
    title, lines, footer = escape(reply.title), list(map(context.named, reply.lines)), list(reply.footer)
    if width(title) > 256:
        title, lines = "", [*(f"**{part}**" for part in escaped([reply.title])), *lines]
    pages = paginate(lines)
    number = max(0, min(reply.page, len(pages) - 1))
    if len(pages) > 1 and reply.source:
        footer.append(f"Page {number + 1} of {len(pages)}")
        buttons.append(Button("Previous", f"page:{number - 1}:{reply.source}", disabled=number == 0))
        buttons.append(Button("Next", f"page:{number + 1}:{reply.source}", disabled=number == len(pages) - 1))
    elif len(pages) > 1:
        footer.append("This goes on. All of it is in the attached file.")
        files.append(File("in-full.md", "\n".join([title, *lines]).encode()))
    all_named = all(map(context.name_of, _MENTION.findall(reply.byline)))
    if not all_named:  # small print can't show a mention
        footer.append(context.named(reply.byline))
    description = "\n\n".join(["\n".join(pages[number]), "\n".join(footer)]).strip()
    embed = discord.Embed(title=title or None, description=description or None, colour=int(reply.tone))
    if all_named and reply.byline:
        embed.set_footer(text=context.named(reply.byline, str))
    for file in files:
        if file.name.endswith(".png"):
            embed.set_image(url=f"attachment://{file.name}")
    return embed


def message_of(reply: Reply, context: MessageContext) -> dict[str, Any]:
    """Keyword arguments for sending the reply. Files are used up by a send, so build them for each try."""
    files, buttons = list(reply.files), list(reply.buttons)
    embeds = [_embed(reply, context, files, buttons)] if reply.title or reply.lines else []
    users, roles = (list(map(discord.Object, ids)) for ids in (reply.ping_users, reply.ping_roles))
    message: dict[str, Any] = {
        "content": reply.content or None,
        "embeds": embeds,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=roles, replied_user=False
        ),
    }
    if buttons or reply.menus:
        message["view"] = _view(buttons, reply.menus, context.campaign)
    if files:
        message["files"] = [discord.File(io.BytesIO(file.data), file.name) for file in files]
    return message


def edit_of(reply: Reply, context: MessageContext) -> dict[str, Any]:
    """Keyword arguments for turning an existing message into the reply."""
    message = message_of(reply, context)
    files = message.pop("files", [])
    return {"view": None, **({} if reply.keeps_files else {"attachments": files}), **message}


def _view(buttons: Sequence[Button], menus: Sequence[Menu], campaign: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for menu in (menu for menu in menus if menu.options):
        options = [
            discord.SelectOption(label=clip(label, 100), value=value)
            for value, label in menu.options[:MENU_SIZE]
        ]
        target = custom_id(campaign, menu.target)
        view.add_item(
            discord.ui.Select(
                custom_id=target,
                placeholder=clip(menu.prompt, 150),
                options=options,
                max_values=len(options) if menu.several else 1,
            )
        )
    for button in buttons:
        target = custom_id(campaign, button.target)
        view.add_item(
            discord.ui.Button(
                label=button.label, custom_id=target, style=button.style, disabled=button.disabled
            )
        )
    view.stop()  # so that discord.py keeps nothing in memory: `cogs.router` routes by the id alone
    return view
