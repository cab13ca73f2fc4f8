"""Changes in words, for any game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .sheet import Change, Sheet, Trait

if TYPE_CHECKING:
    from .table import Table


def rated(table: Table, trait: Trait) -> str:
    """`Brawl 2`; a trait that is only known or not goes by its name."""
    category = table.category(trait.category)
    rating = "" if category.once and trait.rating == category.cap == 1 else f" {trait.rating}"
    return f"{trait.name}{rating}{favor_note(trait)}"


def favor_note(trait: Trait) -> str:
    return "" if trait.favor == "normal" else f" ({trait.favor})"


def trait_name(table: Table, who: Sheet, key: str) -> str:
    trait = who.traits.get(key) or table.game.book.listed.get(key)
    return trait.name if trait else key


def pool_label(table: Table, who: Sheet, key: str) -> str:
    trait = key.partition("@")[2]
    return table.game.pool(key).label + (f" for {trait_name(table, who, trait)}" if trait else "")


def amount_of(table: Table, who: Sheet, key: str, amount: int) -> str:
    """`3 Skill Points`, or `1 Skill Point`."""
    label = pool_label(table, who, key)
    return f"{amount} {label.removesuffix('s') if amount == 1 and '@' not in key else label}"


def describe(table: Table, change: Change) -> str:
    """One change as a line; nothing for bookkeeping that means nothing at the table."""
    owner, kind, key = change.slot
    who, before, after = table.sheet(owner), change.before, change.after
    if kind == "trait":
        return _trait(table, before, after)
    if kind == "pool":
        return f"{pool_label(table, who, key)} {before} → {after}"
    if kind == "detail":
        return _detail(table, key, before, after)
    what, _, trait = key.partition("@")
    label = table.game.marks[what.partition(":")[0]].label
    verb = "removed" if after is None else "added" if before is None else "changed"
    return f"{label}{f' ({trait_name(table, who, trait)})' if trait else ''}: {verb}"


def _trait(table: Table, before: Trait | None, after: Trait | None) -> str:
    if after is None:
        return f"{rated(table, before)} removed" if before else ""
    if before is None:
        return f"{rated(table, after)} (new {after.category})"
    shifts = [(before.category, after.category), (before.favor, after.favor)]
    notes = "".join(f", {old} → {new}" for old, new in shifts if old != new)
    return f"{after.name} {before.rating} → {after.rating}{notes}"


def _detail(table: Table, key: str, before: Any, after: Any) -> str:
    what, _, rest = key.partition(":")
    match what:
        case "option":
            default = table.game.options[rest].default
            return f"`{rest}`: {before or default} → {after or default}"
        case "cost":
            return f"Cost of {rest.replace(':', ', ')}: `{before or 'default'}` → `{after or 'default'}`"
        case "name":
            return f"Name: {before or 'none'} → {after}" if after else "The character is removed"
        case "player":
            return "The character changes hands" if before and after else ""
        case "away" | "retired":
            return what.capitalize() if after else f"No longer {what}"
        case "session":
            return f"Session {before or 1} → {after or 1}"
        case "ended":
            return "The session is ended" if after else "The session is open"
        case "title":
            return f"Session title: {after or 'none'}"
    return ""
