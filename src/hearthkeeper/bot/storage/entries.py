"""The ledger: appending to it and reading it back."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select

from ...engine import Entry
from ...engine.codec import dump_entry, load_entry
from ...engine.ledger import undone
from ...engine.names import digest
from .schema import IS_UNDO, ledger, subjects, to_json

BATCH = 500
_APPEND, _INDEX = insert(ledger), insert(subjects)
_own = ledger.c.campaign_id == bindparam("campaign")
_BETWEEN = (
    select(ledger.c.body)
    .where(_own, ledger.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(ledger.c.number)
)
_UNDOS = select(ledger.c.number, ledger.c.undoes).where(_own, IS_UNDO, ledger.c.number > bindparam("after"))


class Row(NamedTuple):
    """An entry, ready to store. A large import prepares these off the event loop."""

    number: int
    session: int
    kind: str
    undoes: int | None
    body: str
    subjects: tuple[str, ...]


def subject(owner: int | None, trait_key: str | None) -> str:
    """The index key for a character, a trait, or one character's trait. It fits in a button's id."""
    return (f"c{owner}" if owner else "") + (f"t{digest(trait_key)}" if trait_key else "")


def to_row(entry: Entry) -> Row:
    slots = (*entry.about, *(change.slot for change in entry.changes))
    traits = {(s.owner, s.key if s.kind == "trait" else s.key.partition("@")[2]) for s in slots}
    keys = {subject(owner, None) for owner in entry.owners}
    keys.update(subject(who, key) for owner, key in traits if key for who in (owner, None))
    return Row(entry.id, entry.session, entry.kind, entry.undoes, to_json(dump_entry(entry)), tuple(keys))


def append(
    connection: Connection, campaign: int, rows: Sequence[Row], interaction: int | None = None
) -> None:
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        own = {"campaign_id": campaign, "interaction_id": interaction}
        connection.execute(
            _APPEND, [{**own, **dict(zip(Row._fields[:-1], row, strict=False))} for row in batch]
        )
        if keys := [
            {"campaign_id": campaign, "subject": s, "number": r.number} for r in batch for s in r.subjects
        ]:
            connection.execute(_INDEX, keys)


def parse(body: str) -> Entry:
    return load_entry(json.loads(body))


def bodies(connection: Connection, campaign: int, first: int, last: int) -> Iterator[str]:
    """Stored entries, oldest first, a batch at a time."""
    for start in range(first, last + 1, BATCH):
        keys = {"campaign": campaign, "first": start, "last": min(last, start + BATCH - 1)}
        yield from connection.scalars(_BETWEEN, keys).all()


def get(connection: Connection, campaign: int, number: int) -> Entry | None:
    return next(map(parse, bodies(connection, campaign, number, number)), None)


def reversed_since(connection: Connection, campaign: int, number: int) -> dict[int, int]:
    """Which entries from `number` on are undone, and by which."""
    rows = connection.execute(_UNDOS, {"campaign": campaign, "after": number})
    return undone({undo: target for undo, target in rows})  # noqa: C416


def of_kinds(connection: Connection, campaign: int, kinds: Collection[str], last: int) -> list[Entry]:
    query = select(ledger.c.body).where(_own, ledger.c.kind.in_(kinds), ledger.c.number <= last)
    return [
        parse(body) for body in connection.scalars(query.order_by(ledger.c.number), {"campaign": campaign})
    ]


def of_session(connection: Connection, campaign: int, session: int) -> list[Entry]:
    query = select(ledger.c.body).where(_own, ledger.c.session == session).order_by(ledger.c.number)
    return [parse(body) for body in connection.scalars(query, {"campaign": campaign})]


def page(
    connection: Connection, campaign: int, *, about: str, session: int, cursor: int, older: bool, size: int
) -> list[Entry]:
    """The entries next to `cursor`, nearest first. An empty `about` or a `session` of 0 is no filter."""
    query, number = select(ledger.c.body).where(_own), ledger.c.number
    if about:
        number = subjects.c.number
        query = query.where(
            subjects.c.campaign_id == campaign, subjects.c.subject == about, number == ledger.c.number
        )
    if session:
        query = query.where(ledger.c.session == session)
    query = (
        query.where(number < cursor).order_by(number.desc())
        if older
        else query.where(number > cursor).order_by(number)
    )
    return [parse(body) for body in connection.scalars(query.limit(size), {"campaign": campaign})]
