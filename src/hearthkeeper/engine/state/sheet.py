"""Sheets, and the changes that are the only way to alter one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..basics.messages import character
from ..basics.names import fold
from .keys import Key, read_key
from .reads import Kind, note
from .reads import Slot as Slot

LISTED_AS = "listed as"
"""The detail of a character whom a roster gave to a player by name alone, until that player claims them."""
CAMPAIGN = 0
"""The owner of the campaign's own sheet. Characters are numbered from 1."""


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


@dataclass(frozen=True, slots=True)
class Change:
    """A value before and after. None means absent; an absent pool is 0."""

    slot: Slot
    before: Any
    after: Any
    uncounted: int = 0  # of a pool's change, the part that earns and corrects nothing, such as a refund


EVERYONE = "*"
"""A token names who may know something: everyone, a person as `u<id>`, or a private place as `p<id>`."""


def user_token(user: int) -> str:
    return f"u{user}"


def place_token(place: int) -> str:
    return f"p{place}"


class Cover(NamedTuple):
    """What stands in for a value that a secret has touched, for those who may not know the secret."""

    values: Mapping[str, Any]  # by token; EVERYONE is always among them
    earned: int = 0  # for a pool, how much of all that it has earned is secret

    def value_for(self, tokens: Iterable[str], truth: Any) -> Any:
        known = [self.values[token] for token in sorted(tokens) if token in self.values]
        if truth in known:
            return truth
        return known[0] if known else self.values[EVERYONE]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A character's values, or the campaign's.

    Marks are a game's own notes, such as a tick. Details are those that every game has: a
    character's name and player, and the campaign's session, options and house rules.

    A value asked for by name is noted as read. Searching the mappings notes nothing.
    """

    owner: int
    traits: Mapping[str, Trait] = field(default_factory=dict)
    pools: Mapping[str, int] = field(default_factory=dict)
    marks: Mapping[str, Any] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)
    # No change sets these. `covers.sheets_after` keeps the first two up to date from the ledger.
    earned: Mapping[str, int] = field(default_factory=dict, compare=False)  # by pool, spent or not
    covers: Mapping[Slot, Cover] = field(default_factory=dict, compare=False)
    began_hidden: bool = field(default=False, compare=False)  # an NPC from before the detail `hidden`

    @property
    def name(self) -> str:
        """As an argument of a message, it stands for the character."""
        return character(self.owner, self.details["name"]) if "name" in self.details else ""

    @property
    def hidden(self) -> bool:
        """Whether this is an NPC, whom only the GMs know."""
        return bool(self.details.get("hidden", self.began_hidden))

    def is_known_to(self, tokens: Iterable[str] = ()) -> bool:
        """False for a character who was made in a secret that these tokens don't share."""
        cover = self.covers.get(Slot(self.owner, "detail", "name"))
        return cover is None or cover.value_for(tokens, self.name) is not None

    def as_known_to(self, tokens: Iterable[str] = ()) -> "Sheet":
        """The sheet without the secrets that these tokens don't share."""
        if not self.covers:
            return self
        tokens = set(tokens)
        values = {slot: cover.value_for(tokens, self.get(slot)) for slot, cover in self.covers.items()}
        earned = dict(self.earned)
        shared = {}
        for slot, cover in self.covers.items():
            if not tokens.isdisjoint(cover.values) and values[slot] == self.get(slot):
                shared[slot] = cover
            elif cover.earned:
                earned[slot.key] = earned.get(slot.key, 0) - cover.earned
        return replace(self.with_values(values.items()), earned=earned, covers=shared)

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
        note(self.owner, "trait", key := fold(name))
        return self.traits.get(key)

    def rating(self, name: str) -> int:
        trait = self.trait(name)
        return trait.rating if trait else 0

    def pool(self, key: str) -> int:
        note(self.owner, "pool", key)
        return self.pools.get(key, 0)

    def mark(self, key: str, default: Any = None) -> Any:
        note(self.owner, "mark", key)
        return self.marks.get(key, default)

    def detail(self, key: str, default: Any = None) -> Any:
        note(self.owner, "detail", key)
        return self.details.get(key, default)

    def every(self, kind: Kind, what: str) -> dict[Key, Any]:
        """All the pools, marks or details of one sort, such as every tick."""
        keys = sorted(key for key in map(read_key, self.values(kind)) if key.what == what)
        return {key: self.values(kind)[key] for key in keys}

    def slot(self, kind: Kind, key: str) -> Slot:
        return Slot(self.owner, kind, fold(key) if kind == "trait" else read_key(key))

    def values(self, kind: Kind) -> Mapping[str, Any]:
        found: Mapping[str, Any] = getattr(self, kind + "s")
        return found

    def get(self, slot: Slot) -> Any:
        return self.values(slot.kind).get(slot.key, 0 if slot.kind == "pool" else None)

    def changed(self, slot: Slot, value: Any) -> "Sheet":
        return self.with_values([(slot, value)])

    def with_traits(self, traits: Iterable[Trait]) -> "Sheet":
        return self.with_values((self.slot("trait", trait.name), trait) for trait in traits)

    def with_values(self, values: Iterable[tuple[Slot, Any]]) -> "Sheet":
        parts: dict[str, Any] = {}
        for (_, kind, key), value in values:
            if (part := parts.get(kind + "s")) is None:
                part = dict(self.values(kind))
                parts[kind + "s"] = part
            if value is None or (kind == "pool" and value == 0):
                part.pop(key, None)
            else:
                part[key] = value
        return replace(self, **parts)


def overlay(sheets: Mapping[int, Sheet], values: Mapping[Slot, Any]) -> dict[int, Sheet]:
    """The sheets with these values written in, whatever they held."""
    by_owner: dict[int, list[tuple[Slot, Any]]] = {}
    for slot, value in values.items():
        by_owner.setdefault(slot.owner, []).append((slot, value))
    written = {n: (sheets.get(n) or Sheet(n)).with_values(own) for n, own in by_owner.items()}
    return {**sheets, **written}


def apply(sheets: Mapping[int, Sheet], changes: Iterable[Change]) -> dict[int, Sheet]:
    """The sheets after the changes. Raises ValueError if one does not start from the value held."""
    values: dict[Slot, Any] = {}
    for change in changes:
        slot = change.slot
        held = values[slot] if slot in values else (sheets.get(slot.owner) or Sheet(slot.owner)).get(slot)
        if held != change.before:
            raise ValueError(f"{slot.key} was {held}, not {change.before}")
        values[slot] = change.after
    return overlay(sheets, values)


def rewound(sheets: Mapping[int, Sheet], changes: Iterable[Change]) -> dict[int, Sheet]:
    """The sheets with each value as it stood before the first of these changes to it."""
    values: dict[Slot, Any] = {}
    for change in changes:
        values.setdefault(change.slot, change.before)
    return overlay(sheets, values)
