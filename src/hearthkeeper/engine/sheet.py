"""Sheets, and the changes that are the only way to alter one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from .names import fold

CAMPAIGN = 0
"""The owner of the campaign's own sheet. Characters are numbered from 1."""

Kind = Literal["trait", "pool", "mark", "detail"]


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    category: str
    rating: int
    favor: str = "normal"

    @property
    def key(self) -> str:
        return fold(self.name)

    def at(self, rating: int) -> "Trait":
        return Trait(self.name, self.category, rating, self.favor)


class Slot(NamedTuple):
    """Where one value lives. A pool or mark that concerns a trait is keyed `<what>@<trait key>`."""

    owner: int
    kind: Kind
    key: str


@dataclass(frozen=True, slots=True)
class Change:
    """A value before and after. None means absent; an absent pool is 0."""

    slot: Slot
    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Sheet:
    """A character's values, or the campaign's.

    Marks are a game's own notes, such as a tick. Details are those that every game has: a
    character's name and player, and the campaign's session, options and house rules.
    """

    owner: int
    traits: Mapping[str, Trait] = field(default_factory=dict)
    pools: Mapping[str, int] = field(default_factory=dict)
    marks: Mapping[str, Any] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.details.get("name", ""))

    @property
    def player(self) -> int:
        return int(self.details.get("player", 0))

    @property
    def away(self) -> bool:
        return "away" in self.details

    @property
    def retired(self) -> bool:
        return "retired" in self.details

    def trait(self, name: str) -> Trait | None:
        return self.traits.get(fold(name))

    def rating(self, name: str) -> int:
        trait = self.trait(name)
        return trait.rating if trait else 0

    def pool(self, key: str) -> int:
        return self.pools.get(key, 0)

    def slot(self, kind: Kind, key: str) -> Slot:
        return Slot(self.owner, kind, fold(key) if kind == "trait" else key)

    def values(self, kind: Kind) -> Mapping[str, Any]:
        found: Mapping[str, Any] = getattr(self, kind + "s")
        return found

    def get(self, slot: Slot) -> Any:
        return self.values(slot.kind).get(slot.key, 0 if slot.kind == "pool" else None)

    def changed(self, slot: Slot, value: Any) -> "Sheet":
        values = dict(self.values(slot.kind))
        if value is None or (slot.kind == "pool" and value == 0):
            values.pop(slot.key, None)
        else:
            values[slot.key] = value
        part: dict[str, Any] = {slot.kind + "s": values}
        return replace(self, **part)


def apply(sheets: Mapping[int, Sheet], changes: Iterable[Change]) -> dict[int, Sheet]:
    """The sheets after the changes. Raises ValueError if one does not start from the value held."""
    result = dict(sheets)
    for change in changes:
        owner = change.slot.owner
        sheet = result.get(owner) or Sheet(owner)
        if sheet.get(change.slot) != change.before:
            raise ValueError(f"{change.slot.key} was {sheet.get(change.slot)}, not {change.before}")
        result[owner] = sheet.changed(change.slot, change.after)
    return result
