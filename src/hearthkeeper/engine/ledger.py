"""Ledger entries: the record of what happened, from which the sheets can be rebuilt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .draft import Highlight, Outcome
from .sheet import CAMPAIGN, Change, Sheet, Slot, apply
from .terms import Terms
from .words import Text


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
    about: tuple[Slot, ...] = ()
    uses: tuple[Slot, ...] = ()
    highlights: tuple[Highlight, ...] = ()
    origin: int | None = None
    undoes: int | None = None


def make_entry(
    terms: Terms, outcome: Outcome, *, id: int, at: str, approved_by: int | None, undoes: int | None = None
) -> Entry:
    request, before = terms.scene.request, terms.scene.table
    after = before.after(outcome.changes)
    slots = [*terms.about, *(change.slot for change in outcome.changes)]
    owners = sorted({request.character or CAMPAIGN, *(slot.owner for slot in slots)} - {CAMPAIGN})
    main = request.character or (owners[0] if len(owners) == 1 else None)
    return Entry(
        id=id,
        at=at,
        session=after.session,
        kind=request.action,
        character=after.sheet(main).name or before.sheet(main).name if main else None,
        by=request.by,
        approved_by=approved_by,
        reason=request.reason,
        text=outcome.text,
        dice=outcome.dice,
        changes=outcome.changes,
        owners=tuple(owners),
        about=tuple(terms.about),
        uses=tuple(terms.uses),
        highlights=outcome.highlights,
        origin=request.origin,
        undoes=undoes,
    )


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
