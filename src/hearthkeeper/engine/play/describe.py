"""Changes in words, for any game. What the rules no longer have is still put into words, by its key."""

from typing import Any

from ..basics.messages import msg
from ..basics.words import figure
from ..state.keys import Key, read_key
from ..state.sheet import Change, Sheet, Trait
from ..state.tallies import EARLIER
from .table import Table


def labelled(label: str, line: str) -> str:
    """`Cujo: BP 0 → 2`"""
    return msg("{label}: {line}", label=label, line=line)


def rating_moves(trait: str, before: int, after: int) -> str:
    return msg("{trait} {before} → {after}", trait=trait, before=before, after=after)


def rated(table: Table, trait: Trait) -> str:
    """`Brawl 2`; a trait that is only known or not goes by its name."""
    rating = "" if table.category(trait.category).unrated and trait.rating == 1 else f" {trait.rating}"
    return f"{trait.name}{rating}{favor_note(trait)}"


def favor_note(trait: Trait) -> str:
    return "" if trait.favor == "normal" else f" ({trait.favor})"


def trait_name(table: Table, who: Sheet, key: str) -> str:
    trait = who.traits.get(key) or table.rules.listed.get(key)
    return trait.name if trait else str(who.marks.get(Key("named", trait=key), {}).get("name", key))


def pool_label(table: Table, who: Sheet, key: str) -> str:
    trait = read_key(key).trait
    return table.game.pool(key).label + (f" for {trait_name(table, who, trait)}" if trait else "")


def amount_of(table: Table, who: Sheet, key: str, amount: int) -> str:
    """`3 Skill Points`, or `1 Skill Point`."""
    label = pool_label(table, who, key)
    one = amount == 1 and not read_key(key).trait and not label.endswith("ss")
    return f"{figure(amount)} {label.removesuffix('s') if one else label}"


def describe(table: Table, change: Change) -> str:
    """One change as a line; nothing for bookkeeping that means nothing at the table."""
    owner, kind, stored = change.slot
    who, before, after = table.sheet(owner), change.before, change.after
    if kind == "trait":
        return _trait(table, before, after)
    if kind == "pool":
        return f"{pool_label(table, who, stored)} {figure(before)} → {figure(after)}"
    key = read_key(stored)
    if kind == "detail":
        return _detail(table, who, key, before, after)
    mark = table.game.marks.get(key.what)
    if key.what.startswith(EARLIER) or (mark and not mark.label):
        return ""
    if mark and mark.shown:
        start = getattr(table.rules.tracks.get(key.what), "start", "none")
        return f"{mark.label} {start if before is None else before} → {start if after is None else after}"
    verb = "removed" if after is None else "added" if before is None else "changed"
    on = f" ({trait_name(table, who, key.trait)})" if key.trait else ""
    return f"{mark.label if mark else key.what}{on}: {verb}"


def _trait(table: Table, before: Trait | None, after: Trait | None) -> str:
    if after is None:
        return f"{rated(table, before)} removed" if before else ""
    if before is None:
        return f"{rated(table, after)} (new {after.category})"
    shifts = [(before.category, after.category), (before.favor, after.favor)]
    notes = "".join(f", {old} → {new}" for old, new in shifts if old != new)
    return (
        f"{after.name} {before.rating}{f' → {after.rating}' if before.rating != after.rating else ''}{notes}"
    )


def _detail(table: Table, who: Sheet, key: Key, before: Any, after: Any) -> str:
    match key.what:
        case "option":
            default = getattr(table.game.options.get(key.name), "default", "default")
            return f"`{key.name}`: {before or default} → {after or default}"
        case "cost":
            return (
                f"Cost of {', '.join(key.cost_row or ())}: `{before or 'default'}` → `{after or 'default'}`"
            )
        case "rules":
            return f"Rules: {table.game.under(before).book.name} → {table.game.under(after).book.name}"
        case "name":
            return f"Name: {before or 'none'} → {after}" if after else "The character is removed"
        case "note":
            return f"{(after or before)[0]}: {after[1] if after else 'removed'}"
        case "player":
            return "The character changes hands" if before and after else ""
        case "away" | "retired":
            return key.what.capitalize() if after else f"No longer {key.what}"
        case "party":
            return {True: "In the party", False: "Out of the party", None: "In the party only as usual"}[
                after
            ]
        case "hidden":
            is_hidden = who.began_hidden if after is None else after
            return "Hidden from the players" if is_hidden else "No longer hidden"
        case "phase":
            return f"Phase: {before or 'none'} → {after or 'none'}"
        case "session":
            return f"Session {before or 1} → {after or 1}"
        case "ended":
            return "The session is ended" if after else "The session is open"
        case "title":
            return f"Session title: {after or 'none'}"
    return ""
