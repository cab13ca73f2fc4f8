"""A reply or a form as discord.py takes it, within Discord's limits."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import discord

from ...files import File
from ..ui.forms import Form
from ..ui.markdown import clip, escape, escaped, width
from ..ui.replies import MENU_SIZE, Button, Menu, Reply, paginate

_MENTION = re.compile(r"<@([0-9]+)>")


def custom_id(campaign: int, target: str) -> str:
    """Posted buttons must keep working, so this shape and its verbs never change."""
    return f"hk:{campaign:x}:{target}"


def people_in(reply: Reply) -> set[int]:
    """Those whom its embed names."""
    return {int(id) for line in (*reply.lines, reply.byline) if "<@" in line for id in _MENTION.findall(line)}


def _named(line: str, names: Mapping[int, str], write: Callable[[str], str] = escape) -> str:
    """In an embed, a phone shows a mention as a number unless it has met the user."""
    return _MENTION.sub(
        lambda found: write(names[int(found[1])]) if int(found[1]) in names else found[0], line
    )


class Payload:
    """One page of a reply, with the buttons or the file that lead to the rest."""

    def __init__(self, reply: Reply, campaign: int, names: Mapping[int, str]) -> None:
        self.reply = reply
        self.files = list(reply.files)
        self._campaign = campaign
        self._buttons = list(reply.buttons)
        self._embeds = [self._embed(names)] if reply.title or reply.lines else []

    def _embed(self, names: Mapping[int, str]) -> discord.Embed:
        reply = self.reply
        title = escape(reply.title)
        lines = [_named(line, names) for line in reply.lines]
        footer = list(reply.footer)
        if width(title) > 256:
            title = ""
            lines = [*(f"**{part}**" for part in escaped([reply.title])), *lines]
        pages = paginate(lines)
        last = len(pages) - 1
        number = max(0, min(reply.page, last))
        if last and reply.source:
            footer.append(f"Page {number + 1} of {len(pages)}")
            self._buttons.append(
                Button("Previous", f"page:{number - 1}:{reply.source}", disabled=number == 0)
            )
            self._buttons.append(Button("Next", f"page:{number + 1}:{reply.source}", disabled=number == last))
        elif last:
            footer.append("This goes on. All of it is in the attached file.")
            self.files.append(File("in-full.md", "\n".join([title, *lines]).encode()))
        all_named = all(int(id) in names for id in _MENTION.findall(reply.byline))
        if not all_named:  # small print can't show a mention
            footer.append(_named(reply.byline, names))
        description = "\n\n".join(["\n".join(pages[number]), "\n".join(footer)]).strip()
        embed = discord.Embed(title=title or None, description=description or None, colour=int(reply.tone))
        if all_named and reply.byline:
            embed.set_footer(text=_named(reply.byline, names, str))
        for file in self.files:
            if file.name.endswith(".png"):
                embed.set_image(url=f"attachment://{file.name}")
        return embed

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for a send. It uses its files up, so each try needs its own."""
        reply = self.reply
        users = [discord.Object(id) for id in reply.ping_users]
        roles = [discord.Object(id) for id in reply.ping_roles]
        allowed = discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
        message: dict[str, Any] = {
            "content": reply.content or None,
            "embeds": self._embeds,
            "allowed_mentions": allowed,
        }
        if self._buttons or reply.menus:
            message["view"] = _view(self._buttons, reply.menus, self._campaign)
        if self.files:
            message["files"] = [discord.File(io.BytesIO(file.data), file.name) for file in self.files]
        return message

    def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for turning an existing message into this."""
        message = {"view": None, **self.to_send()}
        files = message.pop("files", [])
        return message if self.reply.keeps_files else {**message, "attachments": files}


def _view(buttons: Sequence[Button], menus: Sequence[Menu], campaign: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for menu in menus:
        options = [
            discord.SelectOption(label=clip(label, 100), value=v) for v, label in menu.options[:MENU_SIZE]
        ]
        if options:
            id = custom_id(campaign, menu.target)
            most = len(options) if menu.several else 1
            prompt = clip(menu.prompt, 150)
            view.add_item(
                discord.ui.Select(custom_id=id, placeholder=prompt, options=options, max_values=most)
            )
    for button in buttons:
        id = custom_id(campaign, button.target)
        style = discord.ButtonStyle[button.style]
        view.add_item(
            discord.ui.Button(label=button.label, custom_id=id, style=style, disabled=button.disabled)
        )
    view.stop()  # so that discord.py keeps nothing in memory: `cogs.router` routes by the id alone
    return view


def modal_of(form: Form, campaign: int) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=custom_id(campaign, form.target))
    for number, field in enumerate(form.fields):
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
