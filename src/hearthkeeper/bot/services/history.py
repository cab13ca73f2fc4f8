"""Reading the ledger."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from ...engine import CAMPAIGN, Entry, Refusal, Slot, Table
from ...engine.basics.names import did_you_mean, fold, loose, quote
from ...engine.play.lookup import lookup_trait
from ...engine.state.keys import RULES, read_key
from ...engine.state.sheet import overlay
from ..storage import entries
from .deciding import DENIED
from .transaction import Transaction

PAGE = 8
_CHANGES_KEPT = 60


@dataclass(frozen=True, slots=True)
class Filter:
    about: str = ""
    session: int = 0

    @property
    def by_trait(self) -> bool:
        return "t" in self.about

    def covers(self, slot: Slot) -> bool:
        """Whether a value is among those asked about."""
        key = (
            slot.key
            if slot.kind == "trait"
            else entries.pool_as_trait(slot.key)
            if slot.kind == "pool"
            else None
        )
        tied = read_key(slot.key).trait if slot.kind == "pool" else None
        return not self.about or self.about in (
            entries.subject(o, t) for o in (slot.owner, None) for t in (key, tied, None)
        )


@dataclass(frozen=True, slots=True)
class Page:
    filter: Filter
    heading: str
    entries: list[Entry]  # nearest to the cursor first; one more than PAGE if there are more
    tables: Mapping[int, Table]  # for each entry, under the rules of its time
    undone: Mapping[int, int]
    secrets: frozenset[int]
    older: bool
    from_newest: bool


def subjects_of(table: Table) -> dict[str, str]:
    """The name of each trait and pool that history can be asked about, by its key in the index."""
    held = (trait for who in table.characters for trait in who.traits.values())
    pools = {entries.pool_as_trait(key): pool.label for key, pool in table.rules.pools.items()}
    return {**{trait.key: trait.name for trait in (*table.rules.listed.values(), *held)}, **pools}


def _subject_key(table: Table, owner: int | None, typed: str) -> str:
    known = subjects_of(table)
    if fold(typed) in known:
        return fold(typed)
    if trait := lookup_trait(table, table.sheet(owner or CAMPAIGN), typed):
        return trait.key
    pools = (entries.pool_as_trait(key) for key in table.rules.pools if loose(key) == loose(typed))
    return next((key for key, name in known.items() if loose(name) == loose(typed)), next(pools, fold(typed)))


def search(tx: Transaction, character: str | None, trait: str | None, session: int | None) -> Page:
    table = tx.table
    owner = table.character(character).owner if character and fold(character) != "party" else None
    key = _subject_key(table, owner, trait) if trait else None
    if session is not None:
        table.require_session(session)
    found = page(tx, Filter(entries.subject(owner, key), session or 0))
    if trait and not found.entries and key not in (known := subjects_of(table)):
        near = did_you_mean(trait, known.values()) or " Pick one from the list."
        raise Refusal(f"No trait here is called {quote(trait)}.{near}")
    return found


def walk(tx: Transaction, filter: Filter, cursor: int, older: bool) -> Iterator[Entry]:
    """The entries that the reader may see, from next to `cursor` outward."""
    campaign, size = tx.campaign.id, PAGE + 1
    while numbers := entries.page(
        tx.connection,
        campaign,
        about=filter.about,
        session=filter.session,
        cursor=cursor,
        older=older,
        size=size,
    ):
        yield from tx.visible(entries.each(tx.connection, campaign, numbers))
        cursor, size = numbers[-1], 4 * size


def _as_listed(entry: Entry, filter: Filter) -> Entry:
    """Only what a page shows, since an import may hold thousands of changes."""
    born = {c.slot.owner for c in entry.changes if c.slot[1:] == ("detail", "name") and c.before is None}
    asked = (
        c for c in entry.changes if filter.covers(c.slot) and (filter.by_trait or c.slot.owner not in born)
    )
    text = replace(entry.text, lines=entry.text.lines if entry.kind == DENIED else (), sections=())
    return replace(entry, changes=tuple(islice(asked, _CHANGES_KEPT)), text=text, uses=(), about=())


def _tables_then(tx: Transaction, found: list[Entry]) -> dict[int, Table]:
    """The first change of rules after an entry holds the rules that it was played under."""
    campaign, slot = tx.campaign, Slot(CAMPAIGN, "detail", RULES)
    later = entries.page(
        tx.connection,
        campaign.id,
        about=entries.ABOUT_RULES,
        session=0,
        cursor=min(e.id for e in found),
        older=False,
        size=campaign.entries,
    )
    following = {entry.id: next((n for n in later if n > entry.id), 0) for entry in found}
    tables = {
        entry.id: replace(
            tx.table,
            sheets=overlay(tx.table.sheets, {slot: next(c.before for c in entry.changes if c.slot == slot)}),
        )
        for entry in entries.each(tx.connection, campaign.id, sorted({*following.values()} - {0}))
    }
    return {number: tables.get(adoption, tx.table) for number, adoption in following.items()}


def page(tx: Transaction, filter: Filter, cursor: int = 0, older: bool = True) -> Page:
    campaign, found = tx.campaign, list[Entry]()
    for entry in walk(tx, filter, cursor or campaign.entries + 1, older):
        found.append(_as_listed(entry, filter))
        explained = {e.origin for e in found if e.kind == DENIED}  # a denial gives way to its reason
        if len(found := [e for e in found if e.id not in explained]) > PAGE:
            break
    undone = entries.reversed_since(tx.connection, campaign.id, min(e.id for e in found)) if found else {}
    return Page(
        filter,
        _heading(tx.table, filter),
        found,
        _tables_then(tx, found) if found else {},
        undone,
        tx.secrets,
        older,
        not cursor,
    )


def _heading(table: Table, filter: Filter) -> str:
    who, _, trait = filter.about.partition("t")
    parts = [table.sheet(int(who[1:])).name] if who else []
    if trait:
        named = (
            name for key, name in subjects_of(table).items() if entries.subject(None, key) == f"t{trait}"
        )
        parts.append(next(named, "a former trait"))
    return ", ".join([*parts, f"session {filter.session}"] if filter.session else parts)


def entry(tx: Transaction, number: int) -> tuple[Entry, int | None]:
    """One entry, and the undo that reversed it, if any."""
    campaign = tx.campaign
    for found in tx.visible(
        entries.each(tx.connection, campaign.id, [number] if 0 < number <= campaign.entries else [])
    ):
        return found, entries.reversed_since(tx.connection, campaign.id, number).get(number)
    raise Refusal(f"There is no entry #{number} to show. `/history` shows each entry's number.")
