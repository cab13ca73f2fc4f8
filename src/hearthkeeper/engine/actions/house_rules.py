"""Changing an option or a cost."""

import difflib

from ..basics import limits
from ..basics.names import did_you_mean, fold, quote, unquoted
from ..basics.refusal import Refusal
from ..basics.words import choices, listing
from ..mechanics.stake import lift_outdated_waits
from ..play.draft import Draft
from ..play.lookup import checked_favor
from ..play.table import Table, category_key
from ..play.terms import Scene, Terms
from ..ruleset.fields import COST_WORDS, GIVEN, KEY, NONE
from ..ruleset.format import Ruleset
from ..ruleset.formula_checks import typed_formula
from ..ruleset.sheet_format import Category
from ..state.keys import cost_key, option_key
from .options import checked_value, typed_option


def set_option(scene: Scene, option: str, value: str) -> Terms:
    table, options = scene.table, scene.table.game.options
    key = option if option in options else typed_option(option)
    if key not in options:
        near = did_you_mean(key, options)
        raise Refusal(f"{table.rules.name} has no option {quote(option)}.{near} Use {choices(options)}.")
    new = checked_value(key, options[key], value)

    def settle(draft: Draft) -> str:
        draft.detail(table.campaign, option_key(key), None if new == options[key].default else new)
        draft.say(
            f"`{key}`: {table.option(key)} → {new}",
            f"It sets {options[key].help}." if options[key].help else "",
        )
        lift_outdated_waits(draft)
        return f"Option {key.replace('_', ' ')} is now {new}"

    return scene.certain("An option", settle)


def checked_row(rules: Ruleset, category: str, kind: str, typed: str) -> str:
    """A cost as a house rule stores it."""
    if fold(typed) == NONE:
        return NONE
    if fold(typed) != GIVEN:
        return typed_formula(rules, typed, COST_WORDS, "new*2").source
    if kind == "roll" or not getattr(rules.categories.get(category), "on_sheet", True):
        raise Refusal(
            f"No player names this cost of `{category}`, so it can't be `given`. Use a number or a formula."
        )
    return GIVEN


def set_cost(
    scene: Scene, category: str, needed: str, favor: str = "normal", kind: str | None = None
) -> Terms:
    table, rules = scene.table, scene.table.rules
    name, insisted = unquoted(category)
    known = table.lookup_category(name, aliases=False)
    key = known.key if known else _new_category(table, name, insisted)
    kind, favor = _kind(table, known, kind), checked_favor(table, favor)
    rows, is_house_rule = known.costs.get(kind, {}) if known else {}, (key, kind, favor) in table.house_rules
    listed = rules.categories[key].costs.get(kind, {}) if key in rules.categories else {}
    formula = None if fold(needed) == "default" else checked_row(rules, key, kind, needed)
    if formula == NONE and known and not known.on_sheet:
        raise Refusal(f"`{key}` must have a cost. Use a number, a formula or `default`.")
    if formula == NONE and favor == "normal" and not listed and is_house_rule and len(rows) == 1:
        formula = None  # which is what the rules say
    if formula is None and not is_house_rule:
        raise Refusal(f"There is no such house rule for `{key}` to take back. `/help costs` lists the rows.")
    if formula is None and key not in rules.categories:
        _require_unused(table, key)
    if formula and favor != "normal" and "normal" not in rows:
        raise Refusal(f"`{key}` has no normal `{kind}` cost yet. Set that first, without `favor`.")
    if formula is None and favor == "normal" and not listed and len(rows) > 1:
        raise Refusal(f"`{key}` has other favors that rest on this cost. Set those to `default` first.")
    if formula and len(table.house_rules) >= limits.HOUSE_RULES and not is_house_rule:
        raise Refusal(f"A campaign holds {limits.HOUSE_RULES} house rules. Set one to `default` first.")

    def settle(draft: Draft) -> str:
        draft.detail(
            table.campaign, cost_key(key, kind, favor), None if formula == listed.get(favor) else formula
        )
        row = key if favor == "normal" else f"{key}, {favor}"
        old, new = (
            (rows.get(favor) or rows.get("normal", NONE)),
            formula or listed.get(favor) or listed.get("normal", NONE),
        )
        draft.say(f"{row}: `{old}` → `{new}` ({rules.kinds[kind]})")
        if known is None:
            draft.next_step = f"Put a trait in it with `/character set category:{key}`."
        return f"House rule: {key}" if known else f"New category: {key}"

    return scene.certain("A house rule", settle)


def _new_category(table: Table, typed: str, insisted: bool) -> str:
    key = category_key(typed)
    if not KEY.fullmatch(key) or key != fold(key):
        raise Refusal(f"{quote(typed)} can't name a category. Use up to 30 letters, digits and hyphens.")
    words = {fold(word): c.key for c in table.categories.values() for word in (*c.aliases, c.key)}
    if not insisted and (near := difflib.get_close_matches(key, words, 1, 0.85)):
        raise Refusal(
            f'Did you mean `{words[near[0]]}`? To add a category of its own, put it in quotes: `"{key}"`.'
        )
    return key


def _kind(table: Table, category: Category | None, typed: str | None) -> str:
    """The kind asked for; otherwise the category's first, or the game's."""
    kinds = table.rules.kinds
    if typed is None:
        typed = next((kind for kind in kinds if category and kind in category.costs), next(iter(kinds), ""))
    if fold(typed) not in kinds:
        way_out = f"`kind` may be {choices(kinds)}." if kinds else "It has no cost table."
        raise Refusal(f"{table.rules.name} has no such cost. {way_out}")
    return fold(typed)


def _require_unused(table: Table, key: str) -> None:
    if sum(row[0] == key for row in table.house_rules) > 1:
        return  # its other house rules keep the category
    users = [who.name for who in table.characters if any(t.category == key for t in who.traits.values())]
    if users:
        raise Refusal(
            f"That would remove `{key}`, which is on the sheet of {listing(users[:10])}. "
            "Move those traits with `/character set` first."
        )
