"""Reading the ledger."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, TypeVar

from ...engine import CAMPAIGN, Entry, Refusal, Sheet, Slot, Table, Text
from ...engine.basics.names import did_you_mean, fold, loose, quote
from ...engine.play.describe import describe, labelled
from ...engine.play.lookup import lookup_trait
from ...engine.state.keys import RULES, read_key
from ...engine.state.sheet import overlay
from ..storage import subjects
from ..storage.subjects import pool_as_trait, subject
from . import ledger
from .deciding import DENIED
from .secrecy import PUBLIC, Reader
from .transaction import Transaction

T = TypeVar("T")

PAGE = 8
CHANGES_SHOWN = 4
_CHANGES_KEPT = 60
_RULES = Slot(CAMPAIGN, "detail", RULES)


@dataclass(frozen=True, slots=True)
class Filter:
    about: str = subjects.ANYTHING
    session: int = 0

    @property
    def by_trait(self) -> bool:
        return "t" in self.about

    def includes(self, slot: Slot) -> bool:
        """Whether a value is among those asked about."""
        keys: list[str | None] = [None]
        if slot.kind == "trait":
            keys.append(slot.key)
        elif slot.kind == "pool":
            keys.extend((pool_as_trait(slot.key), read_key(slot.key).trait))
        return self.about in (subject(owner, key) for owner in (slot.owner, None) for key in keys)


class Listed(NamedTuple):
    entry: Entry  # without its bulk
    changes: tuple[str, ...]  # one more than CHANGES_SHOWN if there are more
    undone_by: int | None


@dataclass(frozen=True, slots=True)
class Page:
    filter: Filter
    heading: str
    entries: list[Listed]  # nearest to the cursor first; one more than PAGE if there are more
    older: bool
    from_newest: bool


class InFull(NamedTuple):
    entry: Entry
    undone_by: int | None


async def find(
    tx: Transaction,
    reader: Reader,
    filter: Filter,
    keep: Callable[[Table, Entry], T | None],
    most: int,
    cursor: int | None = None,
    older: bool = True,
) -> list[T]:
    """What `keep` makes of the entries that the reader sees, from next to `cursor` outward."""

    def see(table: Table, entry: Entry) -> T | None:
        seen = reader.entry(table, entry)
        if seen is None or (seen is not entry and filter.about not in subjects.subjects_of(seen)):
            return None
        return keep(table, seen)

    campaign = tx.campaign
    cursor = campaign.entries + 1 if cursor is None else cursor
    found: list[T] = []
    size = most
    while len(found) < most:
        numbers = await tx.load(
            subjects.page, campaign.id, reader.index_tokens, filter.about, cursor, older, size, filter.session
        )
        found += await ledger.read_entries(tx, numbers, see, most - len(found))
        if len(numbers) < size:
            break
        cursor = numbers[-1]
        size *= 4
    return found


def subjects_in(table: Table, who: Sheet) -> dict[str, str]:
    """The name of each trait and pool that history can be asked about, by its key in the index."""
    traits = (*table.rules.listed.values(), *table.taught.values(), *who.traits.values())
    pools = {pool_as_trait(key): pool.label for key, pool in table.rules.pools.items()}
    return {**{trait.key: trait.name for trait in traits}, **pools}


def _subject_key(table: Table, who: Sheet, typed: str) -> str:
    known = subjects_in(table, who)
    if fold(typed) in known:
        return fold(typed)
    if trait := lookup_trait(table, who, typed):
        return trait.key
    by_label = (key for key, name in known.items() if loose(name) == loose(typed))
    by_key = (pool_as_trait(key) for key in table.rules.pools if loose(key) == loose(typed))
    return next(by_label, None) or next(by_key, fold(typed))


async def search(
    tx: Transaction, reader: Reader, character: str | None, trait: str | None, session: int | None
) -> Page:
    def read(true_table: Table) -> tuple[Filter, Refusal | None]:
        table = reader.view_of(true_table)
        who = table.character(character) if character and fold(character) != "party" else Sheet(CAMPAIGN)
        key = _subject_key(table, who, trait) if trait else None
        if session is not None:
            table.require_session(session)
        unknown = None
        if trait and key not in (known := subjects_in(table, who)):
            near = did_you_mean(trait, known.values()) or " Pick one from the list."
            unknown = Refusal(f"No trait here is called {quote(trait)}.{near}")
        return Filter(subject(who.owner, key), session or 0), unknown

    filter, unknown = await tx.decide(read)
    found = await page(tx, reader, filter)
    if unknown and not found.entries:
        raise unknown
    return found


def _without_bulk(entry: Entry, filter: Filter) -> Entry:
    """Only what a page shows, since an import may hold thousands of changes."""
    born = {c.slot.owner for c in entry.changes if c.slot[1:] == ("detail", "name") and c.before is None}
    asked = (
        c for c in entry.changes if filter.includes(c.slot) and (filter.by_trait or c.slot.owner not in born)
    )
    text = Text(entry.text.title, entry.text.lines if entry.kind == DENIED else ())
    known = entry.as_known and replace(entry.as_known, text=Text(""), changes=())
    return replace(
        entry, changes=tuple(islice(asked, _CHANGES_KEPT)), text=text, uses=(), about=(), as_known=known
    )


def _changes_in_words(table: Table, entry: Entry) -> Iterator[str]:
    """A mark is listed only if it has a value worth telling. A session's title says all that it changed."""
    for change in entry.changes:
        owner, kind, key = change.slot
        if kind == "mark" and not getattr(table.game.marks.get(key), "shown", False):
            continue
        if owner == CAMPAIGN and key in ledger.SESSION_DETAILS and not entry.undoes:
            continue
        if line := describe(table, change):
            name = table.sheet(owner).name if len(entry.owners) > 1 else ""
            yield labelled(name, line) if name else line


async def _rules_then(tx: Transaction, found: Sequence[Entry]) -> dict[int, str | None]:
    """For each entry that was played under earlier rules, those rules. The next change of rules holds them."""
    campaign = tx.campaign
    first = min((entry.id for entry in found), default=campaign.entries)
    adoptions = await tx.load(
        subjects.page, campaign.id, PUBLIC.index_tokens, subjects.ABOUT_RULES, first, False, campaign.entries
    )
    following = {entry.id: next((n for n in adoptions if n > entry.id), 0) for entry in found}

    def replaced(_: Table, adoption: Entry) -> tuple[int, str | None]:
        return adoption.id, next(change.before for change in adoption.changes if change.slot == _RULES)

    rules = dict(await ledger.read_entries(tx, sorted({*following.values()} - {0}), replaced))
    return {number: rules[adoption] for number, adoption in following.items() if adoption}


async def page(tx: Transaction, reader: Reader, filter: Filter, cursor: int = 0, older: bool = True) -> Page:
    found: list[Entry] = []
    start = cursor or None
    while (wanted := PAGE + 1 - len(found)) > 0:
        more = await find(
            tx, reader, filter, lambda _, entry: _without_bulk(entry, filter), wanted, start, older
        )
        found += more
        explained = {
            entry.origin for entry in found if entry.kind == DENIED
        }  # a denial gives way to its reason
        found = [entry for entry in found if entry.id not in explained]
        if len(more) < wanted:
            break
        start = more[-1].id
    undone = await ledger.undone_since(tx, reader, min(entry.id for entry in found)) if found else {}
    rules = await _rules_then(tx, found)

    def tell(true_table: Table) -> Page:
        table = reader.view_of(true_table)
        listed = []
        for entry in found:
            then = table
            if entry.id in rules:
                then = replace(table, sheets=overlay(table.sheets, {_RULES: rules[entry.id]}))
            changes = tuple(islice(_changes_in_words(then, entry), CHANGES_SHOWN + 1))
            listed.append(Listed(entry, changes, undone.get(entry.id)))
        return Page(filter, _heading(table, filter, found), listed, older, not cursor)

    return await tx.decide(tell)


def _heading(table: Table, filter: Filter, found: Sequence[Entry]) -> str:
    owner, _, trait = filter.about.partition("t")
    who = table.sheet(int(owner[1:])) if owner else Sheet(CAMPAIGN)
    parts = [who.name] if owner else []
    if trait:
        changed = (c.after or c.before for entry in found for c in entry.changes if c.slot.kind == "trait")
        names = {**{each.key: each.name for each in changed}, **subjects_in(table, who)}
        meant = (name for key, name in names.items() if subject(None, key) == f"t{trait}")
        parts.append(next(meant, "a former trait"))
    if filter.session:
        parts.append(f"session {filter.session}")
    return ", ".join(parts)


async def in_full(tx: Transaction, reader: Reader, number: int) -> InFull:
    entry = await ledger.read_entry(tx, number, reader.entry)
    return InFull(entry, (await ledger.undone_since(tx, reader, number)).get(number))
