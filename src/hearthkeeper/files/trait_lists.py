"""A cell that lists traits under their category's name, such as `Fighter 3 / Wizard 1` under `Class`."""

import re
from typing import NamedTuple

from ..engine import Refusal, Sheet, Table
from ..engine.basics import limits
from ..engine.basics.names import loose, quote
from ..engine.play.lookup import lookup_trait
from ..engine.play.scope import parent_name
from ..engine.play.typed import parse_rating, split_list
from ..engine.ruleset.sheet_format import Category
from .facts import NO_RATING, Fact, role_of
from .notes import Notes

_RATING = "[0-9]{1,3} ?%?|[●•○]+"
_BETWEEN = re.compile(r"(?<=[0-9%●•○)]) ?(?:[/+&|]|and ) ?(?![^()]*\))")
_RATING_LAST = re.compile(rf"(?P<name>.+?)[ :=]*(?:lvl\.? ?|level )?\(?(?P<rating>{_RATING})\)?", re.I)
_RATING_FIRST = re.compile(
    r"(?:lvl\.? ?|level )?(?P<rating>[0-9]{1,2})(?:st|nd|rd|th)?(?:[ -]level)? (?P<name>.+)", re.I
)


class _Item(NamedTuple):
    name: str
    rating: str


def listed_category(table: Table, heading: str) -> Category | None:
    """The category that a heading such as `Feats` or `Class & Level` names."""
    if not 0 < len(heading) <= limits.NAME or lookup_trait(table, Sheet(0), heading):
        return None
    category = table.lookup_category(re.sub("(and)?levels?$", "", loose(heading)) or heading)
    return category if category and category.on_sheet else None


def summed_as(table: Table, category: Category) -> str:
    """The label of the value that adds up a category, as Level does the classes; or nothing."""
    total = f"total({category.key})"
    return next((rule.label for rule in table.rules.values.values() if rule.formula == total), "")


def _items(table: Table, cell: str) -> list[_Item]:
    items = []
    for part in (part for piece in split_list(cell) for part in _BETWEEN.split(piece) if part):
        part = part[: 2 * limits.NAME]
        halves = [half.strip() for half in part.split("/")]
        if table.rules.listed_trait(part):
            items.append(_Item(part, ""))
        elif rated := _RATING_LAST.fullmatch(part) or _RATING_FIRST.fullmatch(part):
            items.append(_Item(rated["name"], rated["rating"]))
        elif all(map(table.rules.listed_trait, halves)):
            items.extend(_Item(half, "") for half in halves)
        else:
            items.append(_Item(part, ""))
    return items


def _with_levels(items: list[_Item], cell: Fact, level: Fact) -> list[_Item]:
    """`level` is the cell beside the list: one number for each item, or their sum."""
    levels = [parse_rating(part) for part in level.value.split("/")]
    given = [parse_rating(item.rating) for item in items]
    if len(levels) == len(items) and None not in levels:
        if all(own in (None, stated) for own, stated in zip(given, levels, strict=True)):
            return [_Item(item.name, str(stated)) for item, stated in zip(items, levels, strict=True)]
    elif None not in given and levels == [sum(filter(None, given))]:
        return items
    raise Refusal(
        f"{cell.where}: {quote(cell.value)} doesn't fit the {level.label} {quote(level.value)}. "
        f"Give each its own number, like `{items[0].name} 2`, and make {level.label} their sum."
    )


def _is_list(table: Table, fact: Fact) -> bool:
    is_words = bool(fact.value) and parse_rating(fact.value) is None and fact.value.lower() not in NO_RATING
    if fact.category or not is_words or role_of(fact.value):
        return False
    return listed_category(table, fact.label) is not None


def _level_beside(table: Table, category: Category, facts: list[Fact]) -> Fact | None:
    label = loose(summed_as(table, category))
    if not label:
        return None
    headings = (label, loose(category.key) + label, "character" + label, "total" + label, "lvl")
    stated = (fact for fact in facts if fact.value and fact.value.lower() not in NO_RATING)
    return next((f for f in stated if loose(f.label) in headings and not _is_list(table, f)), None)


def _fact_of(table: Table, category: Category, cell: Fact, item: _Item) -> Fact:
    name = item.name
    extras = {}
    # `Fighter (Champion)` is a Fighter, with a Fighter's numbers. `Allies (Police)` is a trait of its own.
    parent = table.rules.listed_trait(parent_name(name) or "")
    if parent and summed_as(table, category):
        extras["called"] = name
        name = parent.name
    known = lookup_trait(table, Sheet(0), name.replace("*", "")) if len(name) <= limits.NAME else None
    own_category = "" if known else category.key
    return Fact(cell.where, cell.character, name, item.rating or "1", own_category, extras=extras)


def with_lists_opened(table: Table, facts: list[Fact], notes: Notes) -> list[Fact]:
    """One character's facts, with a fact for each trait that a cell lists."""
    cells = [fact for fact in facts if _is_list(table, fact)]
    opened = [fact for fact in facts if fact not in cells]
    for cell in cells:
        category = listed_category(table, cell.label)
        assert category  # or it would be no list
        items = _items(table, cell.value)
        level = _level_beside(table, category, opened)
        if items and level:
            items = _with_levels(items, cell, level)
            opened.remove(level)
        for item in items:
            if item.rating or category.unrated:
                opened.append(_fact_of(table, category, cell, item))
            else:
                sentence = f"Skipped {{}} under {quote(cell.label)}: write a rating after each name."
                notes.name(sentence, quote(item.name))
    return opened
