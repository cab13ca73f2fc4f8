"""The menu and the rows that the words after `pick` mean."""

from collections.abc import Sequence

import discord

from .choosing import place_of, places_of
from .world import rows_of

Menus = Sequence[discord.SelectMenu]


def _labels(menu: discord.SelectMenu) -> list[str]:
    """A row may repeat its menu's name, as “Bet: 3” does, and is still the row for 3."""
    name = (menu.placeholder or "").partition(":")[0]
    return [row.label.removeprefix(f"{name}: ") for row in rows_of(menu)]


def _wanted(typed: str, menu: discord.SelectMenu) -> list[str]:
    return typed.split(",") if menu.max_values > 1 else [typed]


def _menu_with_row(typed: str, menus: Menus) -> discord.SelectMenu | None:
    """The one whose row fits best."""
    owners = [menu for menu in menus for _ in _labels(menu)]
    labels = [label for menu in menus for label in _labels(menu)]
    places = places_of(typed, labels) or places_of(typed.partition(",")[0], labels)
    return owners[places[0]] if places else None


def menu_for(typed: str, menus: Menus) -> tuple[discord.SelectMenu, str] | None:
    """With the words that are left for its rows: `Brawl`, or `Approve some: 1, 2` to name the menu."""
    title, colon, rest = typed.partition(":")
    titles = [(menu.placeholder or "").partition(":")[0] for menu in menus]
    is_a_row = any(places_of(typed, _labels(menu)) for menu in menus)
    if colon and places_of(title, titles) and not (is_a_row and rest.strip()):
        return menus[place_of(title, titles, "menu")], rest
    menu = _menu_with_row(typed, menus)
    return (menu, typed) if menu else None


def values_for(typed: str, menu: discord.SelectMenu) -> list[str]:
    """No words empty a menu that may be left empty."""
    if not typed.strip() and menu.min_values == 0:
        return []
    places = dict.fromkeys(place_of(each, _labels(menu), "choice") for each in _wanted(typed, menu))
    return [rows_of(menu)[place].value for place in places]
