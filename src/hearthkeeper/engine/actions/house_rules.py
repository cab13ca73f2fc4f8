"""Options and cost rows."""

from __future__ import annotations

import difflib
import re
from typing import TYPE_CHECKING

from .. import limits
from ..book import COST_WORDS, GIVEN, Category, Option
from ..draft import Draft
from ..formula import parse_formula
from ..names import did_you_mean, fold, quote
from ..refusal import Refusal
from ..table import category_key
from ..terms import Scene, Terms
from ..traits import checked_favor
from ..typed import parse_whole
from ..words import choices, listing

if TYPE_CHECKING:
    from ..table import Table

_SWITCHES = {"yes": "on", "true": "on", "no": "off", "false": "off"}


def option_key(typed: str) -> str:
    return category_key(typed).replace("-", "_")


def checked_value(key: str, rule: Option, typed: str) -> str:
    value = _SWITCHES.get(fold(typed), fold(typed))
    if value == "default":
        return rule.default
    if value in rule.values:
        return value
    number = parse_whole(typed)
    if not rule.values and number is not None and 0 <= number <= limits.POINTS:
        return str(number)
    allowed = choices(rule.values) or f"a whole number from 0 to {limits.POINTS:,}"
    raise Refusal(f"`{key}` can't be {quote(typed)}. Use {allowed}.")


def set_option(scene: Scene, option: str, value: str) -> Terms:
    table, key = scene.table, option_key(option)
    options = table.game.options
    if key not in options:
        near = did_you_mean(key, options)
        raise Refusal(f"{table.game.book.name} has no option {quote(option)}.{near} Use {choices(options)}.")
    new = checked_value(key, options[key], value)

    def settle(draft: Draft) -> str:
        draft.detail(table.campaign, f"option:{key}", None if new == options[key].default else new)
        draft.say(f"`{key}`: {table.option(key)} → {new}", f"It sets {options[key].help}.")
        return f"Option {key.replace('_', ' ')} is now {new}"

    return scene.certain("An option", settle)


def set_cost(
    scene: Scene, category: str, needed: str, favor: str = "normal", kind: str | None = None
) -> Terms:
    table, book = scene.table, scene.table.game.book
    known = table.lookup_category(category)
    key = known.key if known else _new_category(table, category)
    kind, favor = _kind(table, known, kind), checked_favor(table, favor)
    rows = known.costs.get(kind, {}) if known else {}
    by_the_book = book.categories[key].costs.get(kind, {}).get(favor) if key in book.categories else None
    formula = _formula(needed, kind)
    if formula is None and (key, kind, favor) not in table.house_rules:
        raise Refusal(f"There is no such house rule for `{key}` to take back. `/help costs` lists the rows.")
    if formula is None and key not in book.categories:
        _require_unused(table, key)
    if formula and favor != "normal" and "normal" not in rows:
        raise Refusal(f"`{key}` has no normal `{kind}` cost yet. Set that first, without `favor`.")
    if (
        formula
        and len(table.house_rules) >= limits.HOUSE_RULES
        and (key, kind, favor) not in table.house_rules
    ):
        raise Refusal(f"A campaign holds {limits.HOUSE_RULES} house rules. Set one to `default` first.")

    def settle(draft: Draft) -> str:
        draft.detail(
            table.campaign, f"cost:{key}:{kind}:{favor}", None if formula == by_the_book else formula
        )
        row = key if favor == "normal" else f"{key}, {favor}"
        old, new = rows.get(favor, "none"), formula or by_the_book or "none"
        draft.say(f"{row}: `{old}` → `{new}` ({book.cost_kinds[kind]})")
        if known is None:
            draft.next_step = f"Put a trait in it with `/character set category:{key}`."
        return f"House rule: {key}" if known else f"New category: {key}"

    return scene.certain("A house rule", settle)


def _formula(needed: str, kind: str) -> str | None:
    if fold(needed) == "default":
        return None
    return GIVEN if fold(needed) == GIVEN and kind != "roll" else parse_formula(needed, COST_WORDS).source


def _new_category(table: Table, typed: str) -> str:
    key = category_key(typed)
    if not re.fullmatch(r"[^\W\d_][\w-]{0,29}", key):
        raise Refusal(f"{quote(typed)} can't name a category. Use up to 30 letters, digits and hyphens.")
    if near := difflib.get_close_matches(key, table.categories, 1, 0.85):
        raise Refusal(f"Did you mean `{near[0]}`? To add a category, give it a name that differs more.")
    return key


def _kind(table: Table, category: Category | None, typed: str | None) -> str:
    """The kind asked for; otherwise the category's first, or the game's."""
    kinds = table.game.book.cost_kinds
    if typed is None:
        typed = next((kind for kind in kinds if category and kind in category.costs), next(iter(kinds), ""))
    if fold(typed) not in kinds:
        way_out = f"`kind` may be {choices(kinds)}." if kinds else "It has no cost table."
        raise Refusal(f"{table.game.book.name} has no such cost. {way_out}")
    return fold(typed)


def _require_unused(table: Table, key: str) -> None:
    last_row = sum(row[0] == key for row in table.house_rules) == 1
    users = [who.name for who in table.characters if any(t.category == key for t in who.traits.values())]
    if last_row and users:
        raise Refusal(
            f"That would remove `{key}`, which is on the sheet of {listing(users[:10])}. "
            "Move those traits with `/character set` first."
        )
