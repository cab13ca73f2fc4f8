"""What unrevealed secrets have changed, and so how the sheets look to those who may not see them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .codec import dump_change, load_change
from .ledger import Entry
from .sheet import CAMPAIGN, Change, Sheet, Slot


class Cover(NamedTuple):
    """A value as it stood before a secret entry."""

    entry: int
    audience: tuple[str, ...]
    before: Any


@dataclass(frozen=True, slots=True)
class Veil:
    """A run of secrets with one audience needs only its first cover, so this stays as small as the sheets."""

    secrets: int = 0  # how many entries are unrevealed
    covers: Mapping[Slot, tuple[Cover, ...]] = field(default_factory=dict)

    def after(self, entry: Entry) -> "Veil":
        if entry.audience is None and not self.covers:
            return self
        covers = dict(self.covers)
        for change in entry.changes:
            slot, held = change.slot, covers.get(change.slot, ())
            if entry.audience is None:  # only a value that everyone sees rightly is changed in public
                covers.pop(slot, None)
            elif (slot.owner, slot.kind) != (CAMPAIGN, "detail") and all(
                c.audience != entry.audience for c in held
            ):
                covers[slot] = (*held, Cover(entry.id, entry.audience, change.before))
        return Veil(self.secrets + (entry.audience is not None), covers)

    def without(self, revealed: int, remaining: Iterable[Entry]) -> "Veil":
        """Once that many entries are revealed, and these stay secret."""
        fresh = Veil()
        for entry in remaining:
            since = [
                c for c in entry.changes if c.slot in self.covers and self.covers[c.slot][0].entry <= entry.id
            ]
            fresh = fresh.after(replace(entry, changes=tuple(since)))
        return Veil(self.secrets - revealed, fresh.covers)

    def hidden(self, sheets: Mapping[int, Sheet], tokens: frozenset[str], player: int = 0) -> dict[Slot, Any]:
        """The values that someone sees otherwise than they are.

        A player always sees their own sheets true.
        """
        values = {}
        for slot, covers in self.covers.items():
            sheet = sheets.get(slot.owner) or Sheet(slot.owner)
            first = next((cover for cover in covers if tokens.isdisjoint(cover.audience)), None)
            if first and first.before != sheet.get(slot) and not (player and sheet.player == player):
                values[slot] = first.before
        return values

    def dump(self) -> list[Any]:
        rows = ((slot, cover) for slot, covers in self.covers.items() for cover in covers)
        return [
            self.secrets,
            [[c.entry, c.audience, dump_change(Change(slot, c.before, None))] for slot, c in rows],
        ]


def load_veil(data: Sequence[Any]) -> Veil:
    covers: dict[Slot, tuple[Cover, ...]] = {}
    for entry, audience, stored in data[1]:
        change = load_change(stored)
        covers[change.slot] = (*covers.get(change.slot, ()), Cover(entry, tuple(audience), change.before))
    return Veil(data[0], covers)


def rests_on(entry: Entry, earlier: Iterable[Entry]) -> list[Entry]:
    """The secrets that must be revealed along with an entry. `earlier` are those before it, newest first."""
    slots: set[Slot] = set()
    numbers: set[int | None] = set()
    found = []
    for other in (entry, *earlier):
        if other is entry or other.id in numbers or any(change.slot in slots for change in other.changes):
            found.append(other)
            slots.update(other.about, other.uses, (change.slot for change in other.changes))
            slots.update(Slot(owner, "detail", "name") for owner in other.owners)
            numbers.update((other.origin, other.undoes))
    return found[::-1]
