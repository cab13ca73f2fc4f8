"""The ledger: appending to it and reading it back."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ...engine import Entry
from ...engine.state.audiences import PARTS_ONLY
from ...engine.state.codec import dump_entry, load_audience, load_entry, load_sheet_tokens, to_json
from ...engine.state.ledger import Audience, undone
from ...engine.state.subjects import IndexRow, rows_for
from . import facts, subjects
from .schema import IS_UNDO, audiences, ledger

BATCH = 250
_BATCH_BYTES = 1_000_000

_own = ledger.c.campaign_id == bindparam("campaign")
_chosen = ledger.c.number.in_(bindparam("numbers", expanding=True))
_with_audiences = ledger.outerjoin(
    audiences, (audiences.c.campaign_id == ledger.c.campaign_id) & (audiences.c.number == ledger.c.number)
)
_STORED = (
    select(ledger.c.number, ledger.c.body, audiences.c.body).select_from(_with_audiences).where(_own, _chosen)
)
_SIZES = select(ledger.c.number, func.length(ledger.c.body)).where(_own, _chosen)
_UNDOS = (
    select(ledger.c.number, ledger.c.undoes, audiences.c.body)
    .select_from(_with_audiences)
    .where(_own, IS_UNDO, ledger.c.number > bindparam("after"))
)
_APPEND = insert(ledger)


class Stored(NamedTuple):
    number: int
    body: str  # as it was written
    audience: str | None  # who may see it now


class Listing(NamedTuple):
    """What the tables beside the ledger hold of an entry."""

    number: int
    audience: str | None
    subjects: list[IndexRow]


class Row(NamedTuple):
    """An entry, ready to store."""

    columns: Mapping[str, int | str | None]
    listing: Listing


def to_listing(entry: Entry, moves_covers: bool) -> Listing:
    audience = None
    if moves_covers or entry.audience is not None or entry.as_known:
        sheets = entry.as_known.sheets if entry.as_known else None
        audience = to_json({"audience": entry.audience, "private": entry.private, "sheets": sheets})
    return Listing(entry.id, audience, rows_for(entry))


def to_row(entry: Entry, listing: Listing) -> Row:
    columns: dict[str, int | str | None] = {
        "number": entry.id,
        "session": entry.session,
        "kind": entry.kind,
        "undoes": entry.undoes,
    }
    return Row({**columns, "body": to_json(dump_entry(entry))}, listing)


def as_written(stored: Stored) -> Entry:
    return load_entry(json.loads(stored.body))


def parse(stored: Stored) -> Entry:
    """The entry with the audience that it has now."""
    entry = as_written(stored)
    if stored.audience is None:
        return replace(entry, audience=None, private=False, as_known=None)
    now = json.loads(stored.audience)
    known = None
    if now["sheets"] is not None:
        known = replace(entry.as_known or PARTS_ONLY, sheets=load_sheet_tokens(now["sheets"]))
    return replace(entry, audience=load_audience(now["audience"]), private=now["private"], as_known=known)


def append(
    connection: Connection, campaign: int, rows: Sequence[Row], interaction: int | None = None
) -> None:
    own = {"campaign_id": campaign, "interaction_id": interaction}
    connection.execute(_APPEND, [{**own, **row.columns} for row in rows])
    add_listings(connection, campaign, [row.listing for row in rows])


def add_listings(connection: Connection, campaign: int, listings: Sequence[Listing]) -> None:
    subjects.add(connection, campaign, (row for listing in listings for row in listing.subjects))
    if rows := [{"campaign_id": campaign, "number": n, "body": body} for n, body, _ in listings if body]:
        connection.execute(insert(audiences), rows)


def replace_listings(connection: Connection, campaign: int, listings: Sequence[Listing]) -> None:
    """For entries that more people may now see."""
    for start in range(0, len(listings), BATCH):
        batch = listings[start : start + BATCH]
        chosen = audiences.c.number.in_([listing.number for listing in batch])
        connection.execute(delete(audiences).where(audiences.c.campaign_id == campaign, chosen))
        add_listings(connection, campaign, batch)


def first_batch(connection: Connection, campaign: int, numbers: Sequence[int]) -> list[Stored]:
    """The first of these entries, in this order, up to a size that is easy to hold. They must exist."""
    chosen = list(numbers[:BATCH])
    if len(chosen) > 10:
        sizes = dict(connection.execute(_SIZES, {"campaign": campaign, "numbers": chosen}).all())
        while len(chosen) > 1 and sum(sizes.get(number, 0) for number in chosen) > _BATCH_BYTES:
            del chosen[len(chosen) // 2 :]
    rows = {
        row[0]: Stored(*row) for row in connection.execute(_STORED, {"campaign": campaign, "numbers": chosen})
    }
    if missing := [number for number in chosen if number not in rows]:
        raise MissingEntry(f"entry #{missing[0]} is missing")
    return [rows[number] for number in chosen]


class MissingEntry(ValueError):
    """The database is damaged, or the campaign was deleted while it was being read."""


def each(connection: Connection, campaign: int, numbers: Sequence[int]) -> Iterator[Stored]:
    while numbers:
        batch = first_batch(connection, campaign, numbers)
        yield from batch
        numbers = numbers[len(batch) :]


def get(connection: Connection, campaign: int, number: int) -> Entry:
    return parse(first_batch(connection, campaign, [number])[0])


def last_number(connection: Connection, campaign: int) -> int:
    return connection.scalar(select(func.max(ledger.c.number)).where(_own), {"campaign": campaign}) or 0


def reversed_since(
    connection: Connection, campaign: int, number: int, may_see: Callable[[Audience], bool]
) -> dict[int, int]:
    """Which entries from `number` on are undone, and by which, as far as the undos may be seen."""
    rows = connection.execute(_UNDOS, {"campaign": campaign, "after": number})
    return undone(
        {
            undo: target
            for undo, target, now in rows
            if now is None or may_see(load_audience(json.loads(now)["audience"]))
        }
    )


def numbers_of_kinds(connection: Connection, campaign: int, kinds: Collection[str]) -> list[int]:
    query = select(ledger.c.number).where(_own, ledger.c.kind.in_(kinds)).order_by(ledger.c.number)
    return list(connection.scalars(query, {"campaign": campaign}))


def numbers_in_sessions(
    connection: Connection, campaign: int, numbers: Sequence[int], but_kinds: Collection[str]
) -> list[int]:
    """Those of these entries that belong to a session, oldest first."""
    query = select(ledger.c.number).where(
        _own, _chosen, ledger.c.session > 0, ledger.c.kind.not_in(but_kinds)
    )
    batches = (numbers[start : start + BATCH] for start in range(0, len(numbers), BATCH))
    found = (connection.scalars(query, {"campaign": campaign, "numbers": batch}).all() for batch in batches)
    return sorted(number for batch in found for number in batch)


def numbers_with_audiences(connection: Connection, campaign: int) -> list[int]:
    query = select(audiences.c.number).where(audiences.c.campaign_id == campaign)
    return list(connection.scalars(query.order_by(audiences.c.number)))


def rewrite(connection: Connection, campaign: int, changed: Sequence[Stored]) -> None:
    """Erasing a person is the one exception to the append-only ledger, and its guard knows of it."""
    if not changed:
        return
    facts.put(connection, f"erasing:{campaign}", "")
    for table, bodies in (
        (ledger, [(stored.number, stored.body) for stored in changed]),
        (audiences, [(stored.number, stored.audience) for stored in changed if stored.audience]),
    ):
        this = update(table).where(table.c.campaign_id == campaign, table.c.number == bindparam("entry"))
        if bodies:
            connection.execute(this, [{"entry": number, "body": body} for number, body in bodies])
    facts.put(connection, f"erasing:{campaign}", None)
