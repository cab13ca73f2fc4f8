"""Ledger entries: the record of what happened, from which the sheets can be rebuilt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..basics.words import Text
from .sheet import Change, Sheet, Slot, apply

Topic = Literal["award", "growth", "near-miss", "setback", "news"]


class Highlight(NamedTuple):
    """A line for the session's recap. News is also announced at once."""

    topic: Topic
    line: str


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    at: str
    session: int
    kind: str
    character: str | None  # the name at the time, when the entry is for one character
    by: int
    approved_by: int | None
    reason: str
    text: Text
    dice: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()
    owners: tuple[int, ...] = ()  # every character it concerns
    about: tuple[Slot, ...] = ()  # the traits that it is for
    uses: tuple[Slot, ...] = ()  # every other value that it read
    highlights: tuple[Highlight, ...] = ()
    origin: int | None = None
    undoes: int | None = None
    play: bool = False  # a roll in play, as against growth or bookkeeping
    audience: tuple[str, ...] | None = None  # for a secret, who besides the GMs may see it
    reveals: tuple[int, ...] = ()


def replay(entries: Iterable[Entry]) -> dict[int, Sheet]:
    """The sheets that a whole ledger leads to. Raises ValueError where it does not add up."""
    sheets: dict[int, Sheet] = {}
    for expected, entry in enumerate(entries, 1):
        if entry.id != expected:
            raise ValueError(f"entry #{expected} is missing")
        try:
            sheets = apply(sheets, entry.changes)
        except ValueError as error:
            raise ValueError(f"entry #{entry.id} does not follow from those before it: {error}") from None
    return sheets


def differing(one: Mapping[int, Sheet], other: Mapping[int, Sheet]) -> list[str]:
    """The names of the sheets on which two sets disagree."""
    pairs = [(one.get(n, Sheet(n)), other.get(n, Sheet(n))) for n in sorted({*one, *other})]
    return [a.name or b.name or "the campaign" for a, b in pairs if a != b]


def undone(undos: Mapping[int, int]) -> dict[int, int]:
    """From every undo and its target to the entries now reversed, each with the undo that did it."""
    reversed_by: dict[int, int] = {}
    for undo in sorted(undos, reverse=True):
        if undo not in reversed_by:
            reversed_by[undos[undo]] = undo
    return reversed_by


def earnings(entry: Entry) -> dict[Slot, int]:
    """The points that an entry earned for each pool.

    A GM's correction counts against them; spending doesn't.
    """
    if entry.undoes:
        return {}
    moved = {c.slot: c.after - c.before for c in entry.changes if c.slot.kind == "pool"}
    corrects = entry.kind == "award" or entry.kind.startswith("character")
    handed_on = {slot.key for slot, amount in moved.items() if amount < 0}
    return {s: n for s, n in moved.items() if corrects or (n > 0 and s.key not in handed_on)}
