"""The rules that every trait on a sheet obeys."""

from contextlib import nullcontext

from ..basics import limits
from ..basics.messages import msg
from ..basics.refusal import Refusal
from ..basics.words import listing
from ..state.reads import is_recording, unrecorded
from ..state.sheet import Sheet, Trait
from .scope import Scope
from .table import Table


def bounded(rating: int) -> int:
    return max(0, min(rating, limits.RATING))


def cap_for(table: Table, who: Sheet, trait: Trait) -> int:
    """The cap. What lifts it counts as read only if this rating needs the lift."""
    if not is_recording():
        return table.game.cap(table, who, trait)
    with unrecorded():
        lifted = trait.rating > table.game.cap(table, Sheet(who.owner), trait)
    with nullcontext() if lifted else unrecorded():
        return table.game.cap(table, who, trait)


def check_trait(table: Table, who: Sheet, trait: Trait, past_cap: bool = False) -> None:
    """Refuse a trait that may not stand on this sheet, at this rating."""
    category = table.category(trait.category)
    is_new = trait.key not in who.traits
    if not 0 <= trait.rating <= limits.RATING:
        raise Refusal(f"{trait.name} can't be {trait.rating}. Give a rating from 0 to {limits.RATING}.")
    if len(who.traits) + is_new > limits.TRAITS:
        raise Refusal(f"A sheet holds {limits.TRAITS} traits at most. `/character remove-trait` makes room.")
    if most := 1 if category.single else category.most:
        others = [t.name for t in who.traits.values() if t.category == category.key and t.key != trait.key]
        if len(others) >= most:
            raise Refusal(
                f"A character has at most {most} of {category.label}, and {who.name} would have "
                f"{listing(sorted(others))} besides {trait.name}. Use or remove one of those."
            )
    if not past_cap and trait.rating > (cap := cap_for(table, who, trait)):
        raise Refusal(
            f"{who.name}'s {trait.name} ({category.key}) has a cap of {cap}, so it can't be {trait.rating}. "
            f"{category.cap_note}{' ' if category.cap_note else ''}"
            "Choose another trait or a lower rating. Only a GM's `/character set` may pass a cap."
        )
    held = who if who.traits.get(trait.key) == trait else who.changed(who.slot("trait", trait.name), trait)
    table.game.check(table, held, trait)


def next_rating(table: Table, who: Sheet, trait: Trait, rating: int | None) -> int:
    """The rating that growth aims at: one step up, unless `rating` asks for more."""
    if table.category(trait.category).once and trait.rating:
        raise Refusal(f"{who.name} already has {trait.name}, and it is learned once. Choose another trait.")
    if rating is not None and rating <= trait.rating:
        raise Refusal(f"{trait.name} is already {trait.rating}. Give a higher `rating`.")
    new = trait.rating + 1 if rating is None else rating
    check_trait(table, who, trait.at(new))
    return new


def growth_title(table: Table, who: Sheet, trait: Trait, new: int) -> str:
    if table.category(trait.category).once:
        return msg("{who} asks to learn {trait}", who=who.name, trait=trait.name)
    return msg(
        "{who} asks to raise {trait}  {before} → {after}",
        who=who.name,
        trait=trait.name,
        before=table.game.show(table, trait),
        after=table.game.show(table, trait.at(new)),
    )


def is_tracked(table: Table, trait: Trait) -> bool:
    return table.rules.rule_of(trait).tracked or table.category(trait.category).tracked


def starts_full(table: Table, trait: Trait) -> bool:
    """Whether this is a reserve such as Hit Points: tracked, and at its cap on a new sheet."""
    if not (is_tracked(table, trait) and trait.key in table.rules.worked_out_starts):
        return False
    blank = blank_sheet(table)
    with unrecorded():
        return starting_rating(table, blank, trait.key) == table.game.cap(table, blank, trait)


def is_gauge(table: Table, trait: Trait) -> bool:
    """Whether this is tracked and no reserve, as Sanity and Luck are."""
    return is_tracked(table, trait) and not starts_full(table, trait)


def uncapped_start(table: Table, who: Sheet, key: str) -> int:
    return bounded(Scope(table, who).value(table.rules.trait_rules[key].start or 0))


def starting_rating(table: Table, who: Sheet, key: str) -> int:
    """A start that is worked out stops at the cap."""
    rules = table.rules
    rating = uncapped_start(table, who, key)
    if key in rules.worked_out_starts:
        return min(rating, table.game.cap(table, who, who.traits.get(key) or rules.listed[key]))
    return rating


def starting_traits(table: Table, who: Sheet, given: frozenset[str] = frozenset()) -> Sheet:
    """The sheet with each trait that starts from others worked out, apart from those `given`."""
    starts = (key for key, rule in table.rules.trait_rules.items() if rule.start is not None)
    waiting = [key for key in starts if key in who.traits and key not in given]
    for _ in waiting:  # one may start from another, and a ruleset with a ring of them is refused
        before = who
        for key in waiting:
            who = who.with_traits([who.traits[key].at(starting_rating(table, who, key))])
        if who == before:
            break
    return who


def blank_sheet(table: Table, owner: int = 0) -> Sheet:
    with unrecorded():
        return starting_traits(table, Sheet(owner, table.rules.new_sheet))
