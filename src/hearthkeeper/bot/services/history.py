"""Reading the ledger, and undoing an entry."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...engine import Entry, Refusal, Slot, Table, Terms, Text
from ...engine.names import did_you_mean, fold, quote
from ...engine.undo import propose_undo
from ..storage import cards, entries
from .keeper import Unit
from .results import Result, record

PAGE = 8


@dataclass(frozen=True, slots=True)
class Filter:
    about: str = ""
    session: int = 0

    @property
    def by_trait(self) -> bool:
        return "t" in self.about

    def covers(self, slot: Slot) -> bool:
        """Whether a value is among those asked about."""
        if not self.about:
            return True
        trait = slot.key if slot.kind == "trait" else None
        return self.about in (entries.subject(o, t) for o in (slot.owner, None) for t in (trait, None))


@dataclass(frozen=True, slots=True)
class Page:
    table: Table
    filter: Filter
    heading: str
    entries: list[Entry]  # nearest to the cursor first; one more than PAGE if there are more
    undone: Mapping[int, int]
    older: bool
    from_newest: bool


@dataclass(frozen=True, slots=True)
class UndoOffer:
    entry: int
    text: Text
    fingerprint: str


def traits_of(table: Table) -> dict[str, str]:
    held = (trait for who in table.characters for trait in who.traits.values())
    return {trait.key: trait.name for trait in (*table.game.book.listed.values(), *held)}


def search(unit: Unit, character: str | None, trait: str | None, session: int | None) -> Page:
    table = unit.table
    owner = table.character(character).owner if character and fold(character) != "party" else None
    key = trait and table.game.book.alias_keys.get(fold(trait), fold(trait))
    if session is not None:
        table.require_session(session)
    found = page(unit, Filter(entries.subject(owner, key), session or 0))
    if trait and not found.entries and key not in (known := traits_of(table)):
        near = did_you_mean(trait, known.values()) or " Pick one from the list."
        raise Refusal(f"No trait here is called {quote(trait)}.{near}")
    return found


def page(unit: Unit, filter: Filter, cursor: int = 0, older: bool = True) -> Page:
    campaign, table = unit.campaign, unit.table
    start = cursor or campaign.entries + 1
    found = entries.page(
        unit.connection,
        campaign.id,
        about=filter.about,
        session=filter.session,
        cursor=start,
        older=older,
        size=PAGE + 1,
    )
    undone = entries.reversed_since(unit.connection, campaign.id, min(e.id for e in found)) if found else {}
    return Page(table, filter, _heading(table, filter), found, undone, older, not cursor)


def _heading(table: Table, filter: Filter) -> str:
    who, _, trait = filter.about.partition("t")
    parts = [table.sheet(int(who[1:])).name] if who else []
    if trait:
        named = (name for key, name in traits_of(table).items() if entries.subject(None, key) == f"t{trait}")
        parts.append(next(named, "a former trait"))
    return ", ".join([*parts, f"session {filter.session}"] if filter.session else parts)


def _stored(unit: Unit, number: int) -> tuple[Entry, dict[int, int]]:
    """One entry, and those from it on that are undone."""
    found = entries.get(unit.connection, unit.campaign.id, number)
    if found is None:
        raise Refusal(f"There is no entry #{number}. `/history` shows each entry's number.")
    return found, entries.reversed_since(unit.connection, unit.campaign.id, number)


def entry(unit: Unit, number: int) -> tuple[Entry, int | None]:
    """One entry, and the undo that reversed it, if any."""
    found, undone = _stored(unit, number)
    return found, undone.get(number)


def _latest_undoable(unit: Unit) -> int:
    """The latest entry that changed something and still stands. Repeating `/undo` walks back."""
    cursor = 0
    while (found := page(unit, Filter(), cursor)).entries:
        for candidate in found.entries:
            if candidate.changes and not candidate.undoes and candidate.id not in found.undone:
                return candidate.id
        cursor = found.entries[-1].id
    raise Refusal("There is nothing to undo. `/history` shows what has happened.")


def _undo_terms(unit: Unit, number: int) -> Terms:
    campaign, (target, undone) = unit.campaign, _stored(unit, number)
    later = map(entries.parse, entries.bodies(unit.connection, campaign.id, number + 1, campaign.entries))
    return propose_undo(unit.table, unit.caller.user_id, target, later, undone)


def offer_undo(unit: Unit, number: int | None) -> UndoOffer:
    unit.require_gm("undo an entry")
    number = _latest_undoable(unit) if number is None else number
    terms = _undo_terms(unit, number)
    return UndoOffer(number, terms.text, terms.fingerprint)


def undo(unit: Unit, number: int, seen: str) -> Result | UndoOffer:
    """Reverse the entry; or ask again, if that would no longer do what was shown."""
    unit.require_gm("undo an entry")
    campaign, terms = unit.campaign.id, _undo_terms(unit, number)
    if terms.fingerprint != seen:
        return UndoOffer(number, terms.text, terms.fingerprint)
    note = f"Entry #{number}, which called for this, was undone."
    owed = [card for card in cards.all_open(unit.connection, campaign) if card.request.origin == number]
    closed = tuple(
        cards.close(unit.connection, campaign, c, "lapsed", unit.caller.user_id, note) for c in owed
    )
    return replace(record(unit, terms, undoes=number), closed=closed)
