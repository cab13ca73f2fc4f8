"""From a typed name to a trait, and the rules that every sheet obeys."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from . import limits
from .names import checked_name, did_you_mean, fold, quote
from .refusal import Refusal
from .sheet import Sheet, Trait
from .words import choices, listing

if TYPE_CHECKING:
    from .table import Table


def parent_name(name: str) -> str | None:
    """`Brawl` for `Brawl (Grappling)`."""
    parent, bracket, rest = name.partition("(")
    return parent.strip() if bracket and parent.strip() and rest.endswith(")") else None


def lookup_trait(table: Table, who: Sheet, name: str) -> Trait | None:
    """The trait on the sheet, or else as the game lists it."""
    book = table.game.book
    key = fold(name)
    if held := who.traits.get(key) or who.traits.get(book.alias_keys.get(key, "")):
        return held
    if listed := book.listed.get(book.alias_keys.get(key, key)):
        same = [t for t in who.traits.values() if t.category == listed.category]
        return (
            same[0] if same and table.category(listed.category).single else table.game.unlearned(who, listed)
        )
    base = fold(parent_name(name) or "")
    if parent := book.listed.get(base) or who.traits.get(base):
        category = table.category(table.category(parent.category).qualified or parent.category)
        if category.single or category.starts_with:
            return None
        full = checked_name(f"{parent.name} {name[name.index('(') :]}", "trait")
        return table.game.unlearned(who, Trait(full, category.key, category.start))
    return None


def known_names(table: Table, who: Sheet) -> list[str]:
    """The sheet's traits, then the game's others."""
    taken = {t.category for t in who.traits.values() if table.category(t.category).single}
    listed = [t for key, t in table.game.book.listed.items() if key not in who.traits]
    return [t.name for t in (*in_order(table, who), *(t for t in listed if t.category not in taken))]


def in_order(table: Table, who: Sheet) -> list[Trait]:
    """By category; within one, as a new sheet lists them and then by name."""
    place = {key: index for index, key in enumerate(table.categories)}
    first = {key: index for index, key in enumerate(table.game.book.new_sheet)}
    return sorted(
        who.traits.values(),
        key=lambda t: (place.get(t.category, len(place)), first.get(t.key, len(first)), t.key),
    )


def find_trait(table: Table, who: Sheet, name: str, advice: str = "") -> Trait:
    if found := lookup_trait(table, who, checked_name(name, "trait")):
        return found
    near = did_you_mean(name, known_names(table, who))
    advice = advice or ("" if near else " `/sheet` lists the traits, and `/character set` adds one.")
    raise Refusal(f"{who.name} has no trait called {quote(name)}.{near}{advice}")


def checked_favor(table: Table, typed: str) -> str:
    book = table.game.book
    favor = fold(typed).replace("favour", "favor")
    if favor not in book.favors:
        raise Refusal(f"{book.name} has no {quote(typed)} traits. `favor` may be {choices(book.favors)}.")
    return favor


def claim_trait(table: Table, who: Sheet, name: str, category: str | None, favor: str | None = None) -> Trait:
    """The trait a request means. A claim may describe a new one, but may not contradict what is known."""
    name = checked_name(name, "trait")
    claimed = table.trait_category(category) if category else None
    if claimed is None:
        advice = f" For a new trait, give its `category`: {choices(table.trait_categories)}."
        trait = find_trait(table, who, name, advice)
    else:
        trait = lookup_trait(table, who, name) or Trait(name, claimed.key, claimed.start)
        if trait.category != claimed.key:
            if trait.key in who.traits or trait.key in table.game.book.listed:
                raise Refusal(
                    f"{trait.name} is in the category `{trait.category}`, not `{claimed.key}`. "
                    "Leave the category out."
                )
            trait = Trait(trait.name, claimed.key, claimed.start)
    if favor and (favor := checked_favor(table, favor)) != trait.favor:
        if trait.key in who.traits:
            raise Refusal(
                f"{who.name}'s {trait.name} is {trait.favor}, not {favor}. Leave `favor` out, "
                "or change the sheet with `/character set`."
            )
        trait = replace(trait, favor=favor)
    return trait


def claim_note(who: Sheet, trait: Trait, category: str | None, favor: str | None = None) -> str:
    """The card's flag for what only the player has said."""
    if trait.key in who.traits or not (category or favor):
        return ""
    kind = trait.category if trait.favor == "normal" else f"{trait.favor} {trait.category}"
    return f"⚠ Not on the sheet yet. The player's claim: {kind}."


def check_trait(table: Table, who: Sheet, trait: Trait, past_cap: bool = False) -> None:
    """Refuse a trait that may not stand on this sheet, at this rating."""
    category = table.category(trait.category)
    if not 0 <= trait.rating <= limits.RATING:
        raise Refusal(f"{trait.name} can't be {trait.rating}. Give a rating from 0 to {limits.RATING}.")
    if who.traits.get(trait.key) != trait:
        who = who.changed(who.slot("trait", trait.name), trait)
    if len(who.traits) > limits.TRAITS:
        raise Refusal(f"A sheet holds {limits.TRAITS} traits at most. `/character remove-trait` makes room.")
    if most := 1 if category.single else category.most:
        others = [t.name for t in who.traits.values() if t.category == category.key and t.key != trait.key]
        if len(others) >= most:
            raise Refusal(
                f"A character has at most {most} of {category.label}, and {who.name} would have "
                f"{listing(sorted(others))} besides {trait.name}. Use or remove one of those."
            )
    if not past_cap and trait.rating > (cap := table.game.cap(table, who, trait)):
        raise Refusal(
            f"{who.name}'s {trait.name} ({category.key}) has a cap of {cap}, so it can't be {trait.rating}. "
            f"{category.cap_note}{' ' if category.cap_note else ''}"
            "Choose another trait or a lower rating. Only a GM's `/character set` may pass a cap."
        )
    table.game.check(table, who, trait)


def next_rating(table: Table, who: Sheet, trait: Trait, rating: int | None) -> int:
    """The rating that growth aims at: one step up, unless `rating` asks for more."""
    if table.category(trait.category).once and trait.rating:
        raise Refusal(f"{who.name} already has {trait.name}, and it is learned once. Choose another trait.")
    if rating is not None and rating <= trait.rating:
        raise Refusal(f"{trait.name} is already {trait.rating}. Give a higher `rating`, or leave it out.")
    new = trait.rating + 1 if rating is None else rating
    check_trait(table, who, trait.at(new))
    return new


def growth_title(table: Table, who: Sheet, trait: Trait, new: int) -> str:
    if table.category(trait.category).once:
        return f"{who.name} asks to learn {trait.name}"
    before, after = table.game.show(table, trait), table.game.show(table, trait.at(new))
    return f"{who.name} asks to raise {trait.name}  {before} → {after}"
