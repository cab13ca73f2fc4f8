"""Traits that rest on others: by following them, by being capped by them, or by starting from them."""

from collections.abc import Collection, Iterable, Iterator

from ..state.keys import Key
from ..state.sheet import Sheet, Trait
from .groups import members_of
from .table import Table
from .traits import is_gauge, starting_rating, starting_traits, uncapped_start, within_bounds

NEW_UNTIL = Key("new until")
"""The last session in which a sheet counts as new, or 0 once it has been played. Without it, session 1."""


def with_sets_spelled_out(table: Table, who: Sheet, traits: Iterable[Trait]) -> dict[str, Trait]:
    """By key. A trait that stands for a whole set is never stored: its members that are lower rise to it."""
    written = {trait.key: trait for trait in traits}
    for key, name in table.rules.raised_together.items():
        if whole := written.pop(key, None):
            members = members_of(table, who, name)
            falls = all(member.rating > whole.rating for member in members)
            moving = (member for member in members if falls or member.rating < whole.rating)
            written = {**{member.key: member.at(whole.rating) for member in moving}, **written}
    return written


def moved_along(table: Table, before: Sheet, after: Sheet, written: Collection[str]) -> list[Trait]:
    """The traits that move because others have. What was `written` stands as it is."""
    moved = {trait.key: trait for trait in _opposed(table, before, after, written)}
    followers = table.game.derived(before, after.with_traits(moved.values()) if moved else after)
    moved.update({trait.key: trait for trait in followers if trait.key not in written})
    now = after.with_traits(moved.values())
    lowered = [trait for trait in _down_to_their_limits(table, before, now) if trait.key not in written]
    if lowered:
        followers = table.game.derived(now, now.with_traits(lowered))
        moved.update({trait.key: trait for trait in (*followers, *lowered) if trait.key not in written})
    return list(moved.values())


def _opposed(table: Table, before: Sheet, after: Sheet, written: Collection[str]) -> Iterator[Trait]:
    """The opposite of each trait that has moved, moved as far the other way."""

    def held(key: str) -> Trait:
        return before.traits.get(key) or table.game.unlearned(before, table.rules.listed[key])

    for key, opposite in table.rules.opposites.items():
        if key in written and key in after.traits and opposite not in written:
            other = held(opposite)
            wanted = within_bounds(table, other, other.rating + held(key).rating - after.traits[key].rating)
            new = min(wanted, max(other.rating, table.game.cap(table, after, other)))
            if new != other.rating:
                yield other.at(new)


def _down_to_their_limits(table: Table, before: Sheet, after: Sheet) -> list[Trait]:
    """Each trait whose cap has fallen below it, at that cap."""
    keys = (
        key for key in {**before.traits, **after.traits} if before.traits.get(key) != after.traits.get(key)
    )
    changed = [sheet.traits[key] for key in keys for sheet in (before, after) if key in sheet.traits]
    if not any(map(table.rules.sets_a_cap, changed)):
        return []
    lowered = []
    for key, trait in after.traits.items():
        cap = table.game.cap(table, after, trait)
        if trait.rating <= cap or key not in before.traits:
            continue
        old_cap = table.game.cap(table, before, trait)
        if cap < old_cap and not _is_exempt(table, before.traits[key], old_cap):
            lowered.append(trait.at(cap))
    return lowered


def _is_exempt(table: Table, trait: Trait, cap: int) -> bool:
    """A rating that a GM put past its cap stays there. A gauge such as Sanity is never exempt."""
    return trait.rating > cap and not is_gauge(table, trait)


def is_before_play(table: Table, who: Sheet) -> bool:
    """Whether the sheet is still being entered: nothing has happened to it, and no session has gone by."""
    return table.session_of(who) <= int(who.marks.get(NEW_UNTIL, 1))


def _is_at_its_start(table: Table, who: Sheet, key: str) -> bool:
    """One that its cap holds down may have been entered at any rating above that."""
    return who.traits[key].rating == uncapped_start(table, who, key)


def restarted(table: Table, before: Sheet, after: Sheet, written: Collection[str]) -> list[Trait]:
    """The traits that were still at their starting ratings, worked out again from the sheet as it now is."""
    keys = [key for key in table.rules.worked_out_starts if key in before.traits and key not in written]
    untouched = {key for key in keys if _is_at_its_start(table, before, key)}
    started = starting_traits(table, after, frozenset(after.traits.keys() - untouched))
    return [trait for key, trait in started.traits.items() if trait != after.traits[key]]


def kept_up(table: Table, before: Sheet, after: Sheet, written: Collection[str]) -> list[Trait]:
    """The traits that `keeps_up` moves as far as their starts have moved."""
    moved = []
    for key in table.rules.worked_out_starts:
        trait = after.traits.get(key)
        if trait is None or key in written or not table.rules.rule_of(trait).keeps_up:
            continue
        old_start = starting_rating(table, before, key)
        shift = starting_rating(table, after, key) - old_start
        entered_ahead = trait.rating and not old_start  # it already counts what is only now being entered
        if shift and not entered_ahead:
            moved.append(trait.at(within_bounds(table, trait, trait.rating + shift)))
    return moved
