"""Buttons, menus and forms as discord.py takes them, within Discord's limits.

Every view is stopped, so that discord.py keeps nothing in memory: `cogs.router` routes by the id alone.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

import discord
from discord import ui

from ..ui.forms import Field, Form
from ..ui.markdown import clip
from ..ui.replies import MENU_SIZE, Button, Menu, Reply

_IN_A_ROW = 3  # of a panel. Discord takes five, which a phone would break unevenly.
_LONGEST_LINE = 100  # a box for more has several lines


def custom_id(campaign: int, target: str) -> str:
    """Posted buttons must keep working, so this shape and its verbs never change."""
    return f"hk:{campaign:x}:{target}"


def _button(button: Button, campaign: int) -> ui.Button[Any]:
    return ui.Button(
        label=clip(button.label, 80),
        custom_id=custom_id(campaign, button.target),
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
    )


def _selects(menus: Sequence[Menu], campaign: int) -> Iterator[ui.Item[Any]]:
    """Discord takes no menu that is empty."""
    for menu in menus:
        id = custom_id(campaign, menu.target)
        prompt = clip(menu.prompt, 150)
        options = [
            discord.SelectOption(
                label=clip(pick.label, 100),
                value=pick.value,
                description=clip(pick.note, 100) or None,
                default=pick.is_chosen,
            )
            for pick in menu.options[:MENU_SIZE]
        ]
        if menu.of_people:
            yield ui.UserSelect(custom_id=id, placeholder=prompt)
        elif options:
            yield ui.Select(
                custom_id=id,
                placeholder=prompt,
                options=options,
                min_values=0 if menu.may_be_emptied else 1,
                max_values=len(options) if menu.several else 1,
            )


def view_of(buttons: Sequence[Button], menus: Sequence[Menu], campaign: int) -> ui.View:
    view = ui.View(timeout=None)
    for item in (*_selects(menus, campaign), *(_button(button, campaign) for button in buttons)):
        view.add_item(item)
    view.stop()
    return view


def _rows(buttons: Sequence[Button], campaign: int) -> Iterator[ui.ActionRow[Any]]:
    """Of about one length, so that no button is left alone on the last."""
    left = buttons
    while left:
        rows_left = ceil(len(left) / _IN_A_ROW)
        size = ceil(len(left) / rows_left)
        yield ui.ActionRow(*(_button(button, campaign) for button in left[:size]))
        left = left[size:]


def panel_of(reply: Reply, text: str, page_buttons: Sequence[Button], campaign: int) -> ui.LayoutView:
    frame: ui.Container[Any] = ui.Container(
        ui.TextDisplay(text),
        *_rows(page_buttons, campaign),
        ui.Separator(),
        *(ui.ActionRow(select) for select in _selects(reply.menus, campaign)),
        *_rows(reply.buttons, campaign),
        accent_colour=int(reply.tone),
    )
    view = ui.LayoutView(timeout=None)
    view.add_item(frame)
    view.stop()
    return view


def _box(field: Field, id: str) -> ui.Item[Any]:
    if field.is_a_file:
        return ui.FileUpload(custom_id=id, required=field.required)
    return ui.TextInput(
        custom_id=id,
        style=discord.TextStyle.paragraph if field.most > _LONGEST_LINE else discord.TextStyle.short,
        default=clip(field.text, field.most) or None,
        placeholder=clip(field.placeholder, 100) or None,
        required=field.required,
        max_length=field.most,
    )


def modal_of(form: Form, campaign: int) -> ui.Modal:
    modal = ui.Modal(title=clip(form.title, 45), custom_id=custom_id(campaign, form.target))
    for number, field in enumerate(form.fields):
        box = _box(field, f"field{number}")
        modal.add_item(
            ui.Label(text=clip(field.label, 45), description=clip(field.help, 100) or None, component=box)
        )
    modal.stop()
    return modal
