"""Keeping covers up to date: what each value would be to those who may not know the secrets behind it.

A secret entry puts a cover on each value that it changes. A public entry moves the covers by its changes as
they are known (`Entry.as_known`), and the true values by its true ones.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .audiences import is_in_parts
from .ledger import Counting, Entry, earnings
from .sheet import CAMPAIGN, EVERYONE, Change, Cover, Sheet, Slot, apply

Covers = Mapping[Slot, Cover]


def slots_touched(entry: Entry) -> set[Slot]:
    """Every value that an entry read or changed, truly or as it is known."""
    known = entry.as_known.changes if entry.as_known else ()
    return {*entry.about, *entry.uses, *(change.slot for change in (*entry.changes, *known))}


def _moved(value: Any, change: Change | None) -> Any:
    if change is None:
        return value
    return value + change.after - change.before if change.slot.kind == "pool" else change.after


def _known_changes(entry: Entry, covers: Covers) -> dict[Slot, Change]:
    """The changes as the audience knows them. Once what they rested on is revealed, the true ones."""
    true = {change.slot: change for change in entry.changes}
    if entry.as_known is None:
        return true
    covered = {slot.owner for slot in slots_touched(entry) if slot in covers}
    if CAMPAIGN in covered or (covered and entry.character):
        return {change.slot: change for change in entry.as_known.changes}
    return {
        **{slot: change for slot, change in true.items() if slot.owner not in covered},
        **{change.slot: change for change in entry.as_known.changes if change.slot.owner in covered},
    }


def _who_learn_all_of(entry: Entry) -> list[str]:
    """The tokens that learn of all of a secret's changes. Several players each learn only their own."""
    audience = () if is_in_parts(entry) else entry.audience or ()
    places = [token for token in audience if token.startswith("p")]
    return list(audience) if len(audience) - len(places) == 1 else places


def covers_moved_by(entry: Entry, covers: Covers, counting: Counting) -> dict[Slot, Cover | None]:
    """Each cover that the entry makes or alters, and None for one that it makes needless."""
    if not (entry.is_secret or covers):
        return {}
    true = {change.slot: change for change in entry.changes}
    known = _known_changes(entry, covers)
    earned = earnings(true.values(), counting)
    earned_openly = {} if entry.is_secret else earnings(known.values(), counting)
    moved: dict[Slot, Cover | None] = {}
    for slot in {**true, **known}:
        is_setting = slot.owner == CAMPAIGN and slot.kind == "detail"  # the whole table plays by these
        is_plain = not entry.is_secret and slot not in covers and true.get(slot) == known.get(slot)
        if is_setting or is_plain:
            continue
        before = (true.get(slot) or known[slot]).before
        after = _moved(before, true.get(slot))
        cover = covers.get(slot) or Cover({EVERYONE: before})
        values = dict(cover.values)
        for token in _who_learn_all_of(entry) if entry.is_secret else cover.values:
            held = cover.values.get(token, cover.values[EVERYONE])
            knew_the_truth = token != EVERYONE and slot in true and held == before
            values[token] = after if knew_the_truth else _moved(held, known.get(slot))
        # A pool keeps its cover even when the two agree, since revealing one secret can part them again.
        overwritten = not entry.is_secret and slot.kind != "pool" and slot in true
        if overwritten and values[EVERYONE] == after:
            moved[slot] = None
        else:
            moved[slot] = Cover(values, cover.earned + earned.get(slot, 0) - earned_openly.get(slot, 0))
    return moved


def with_covers(covers: Covers, moved: Mapping[Slot, Cover | None]) -> dict[Slot, Cover]:
    return {slot: cover for slot, cover in {**covers, **moved}.items() if cover}


def covers_on(sheets: Mapping[int, Sheet], entry: Entry) -> dict[Slot, Cover]:
    """The covers on the values that an entry touches."""
    touched = (slot for slot in slots_touched(entry) if slot.owner in sheets)
    return {slot: cover for slot in touched if (cover := sheets[slot.owner].covers.get(slot))}


def sheets_after(sheets: Mapping[int, Sheet], entry: Entry, counting: Counting) -> dict[int, Sheet]:
    """The sheets that an entry alters, with their covers and earnings. It must start from their values."""
    moved: dict[int, dict[Slot, Cover | None]] = {}
    for slot, cover in covers_moved_by(entry, covers_on(sheets, entry), counting).items():
        moved.setdefault(slot.owner, {})[slot] = cover
    owners = {*moved, *(change.slot.owner for change in entry.changes)}
    after = apply({owner: sheets.get(owner) or Sheet(owner) for owner in owners}, entry.changes)
    for owner, own in moved.items():
        after[owner] = replace(after[owner], covers=with_covers(after[owner].covers, own))
    for (owner, _, pool), amount in earnings(entry.changes, counting).items():
        totals = after[owner].earned
        after[owner] = replace(after[owner], earned={**totals, pool: totals.get(pool, 0) + amount})
    return after


def rests_on(entry: Entry, earlier: Iterable[Entry]) -> list[Entry]:
    """The secrets that must be revealed with an entry, oldest first and ending with itself.

    `earlier` are the entries before it that hold or rest on a secret, newest first.
    """
    slots: set[Slot] = set()
    numbers: set[int | None] = set()
    found = []
    for other in (entry, *earlier):
        through = {change.slot.owner for change in other.changes if change.slot in slots}
        if other.is_secret and (other is entry or other.id in numbers or through):
            found.append(other)
            slots.update(slots_touched(other))
            slots.update(Slot(owner, "detail", "name") for owner in other.owners)
            numbers.update((other.origin, other.undoes))
        elif through and other.as_known:  # a public entry can carry a secret from one value to another
            slots.update(slot for slot in slots_touched(other) if slot.owner in (*through, CAMPAIGN))
    return found[::-1]
