"""The ledger: appending to it and reading it back."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ...engine import Entry
from ...engine.basics.names import digest
from ...engine.state.codec import dump_entry, load_entry
from ...engine.state.keys import RULES, read_key
from ...engine.state.ledger import Counting, earnings, undone
from . import facts
from .database import require_heavy_lane
from .schema import IS_UNDO, campaigns, ledger, messages, secrets_kept, subjects, to_json
from .statements import Prepared, change, fetch

BATCH = 500
ABOUT_RULES = "r"
_LIGHT_BYTES = 300_000
_BATCH_BYTES = 2_000_000

_APPEND, _INDEX = Prepared(insert(ledger)), Prepared(insert(subjects))
_own = ledger.c.campaign_id == bindparam("campaign")
_between = ledger.c.number.between(bindparam("first"), bindparam("last"))
_BETWEEN = Prepared(select(ledger.c.body).where(_own, _between).order_by(ledger.c.number))
_SIZES = Prepared(
    select(ledger.c.number, func.length(ledger.c.body)).where(_own, _between).order_by(ledger.c.number)
)
_UNDOS = Prepared(
    select(ledger.c.number, ledger.c.undoes).where(_own, IS_UNDO, ledger.c.number > bindparam("after"))
)


class Row(NamedTuple):
    """An entry, ready to store."""

    number: int
    session: int
    kind: str
    undoes: int | None
    body: str
    subjects: Mapping[str, int | None]  # each with the points earned, if it is one character's pool


@lru_cache(maxsize=4096)
def subject(owner: int | None, trait_key: str | None) -> str:
    """The index key for a character, a trait, or one character's trait. It fits in a button's id."""
    return (f"c{owner}" if owner else "") + (f"t{digest(trait_key)}" if trait_key else "")


def pool_as_trait(pool: str) -> str:
    """A pool is indexed as a trait is, under a key that no trait can have."""
    return f"pool {read_key(pool).what}"


def subjects_of(entry: Entry) -> dict[str, int | None]:
    """A play roll is listed under a trait only if it moved it, so that rolls don't bury the changes."""
    named = set() if entry.play else {(slot.owner, slot.key) for slot in entry.about}
    keys: dict[str, int | None] = dict.fromkeys(subject(owner, None) for owner in entry.owners)
    for owner, kind, key in (made.slot for made in entry.changes):
        if kind == "trait":
            named.add((owner, key))
        elif kind == "pool":
            named.update(((owner, pool_as_trait(key)), (owner, read_key(key).trait)))
        elif kind == "mark" and not entry.play and read_key(key).what != "goal":
            named.add((owner, read_key(key).trait))
        elif (kind, key) == ("detail", RULES):
            keys[ABOUT_RULES] = None
    keys.update((subject(who, key), None) for owner, key in named if key for who in (owner, None))
    earned = {} if entry.undoes else earnings(entry.changes, Counting(entry.corrects))
    keys.update((subject(s.owner, pool_as_trait(s.key)), n) for s, n in earned.items() if s.owner)
    return keys


def to_row(entry: Entry) -> Row:
    return Row(
        entry.id, entry.session, entry.kind, entry.undoes, to_json(dump_entry(entry)), subjects_of(entry)
    )


def _index(connection: Connection, campaign: int, rows: Mapping[int, Mapping[str, int | None]]) -> None:
    own = (
        {"campaign_id": campaign, "subject": s, "number": n, "earned": e}
        for n, row in rows.items()
        for s, e in row.items()
    )
    if keys := list(own):
        change(connection, _INDEX, *keys)


def append(
    connection: Connection, campaign: int, rows: Sequence[Row], interaction: int | None = None
) -> None:
    for start in range(0, len(rows), BATCH):
        batch, own = rows[start : start + BATCH], {"campaign_id": campaign, "interaction_id": interaction}
        change(
            connection, _APPEND, *({**own, **dict(zip(Row._fields[:-1], row, strict=False))} for row in batch)
        )
        _index(connection, campaign, {row.number: row.subjects for row in batch})


def index_again(connection: Connection) -> None:
    """The index is only a reading of the ledger, so a migration rebuilds it as this release reads."""
    change(connection, delete(subjects))
    for campaign in connection.scalars(select(campaigns.c.id)).all():
        last = connection.scalar(select(func.max(ledger.c.number)).where(_own), {"campaign": campaign}) or 0
        for first in range(1, last + 1, BATCH):
            batch = map(parse, bodies(connection, campaign, first, min(last, first + BATCH - 1)))
            _index(connection, campaign, {entry.id: subjects_of(entry) for entry in batch})


def parse(body: str) -> Entry:
    return load_entry(json.loads(body))


def bodies(connection: Connection, campaign: int, first: int, last: int) -> Iterator[str]:
    """Stored entries, oldest first, a bounded batch at a time. Many, or large ones, are heavy work."""
    if last - first > BATCH:
        require_heavy_lane(connection)
    for start in range(first, last + 1, BATCH):
        keys = {"campaign": campaign, "first": start, "last": min(last, start + BATCH - 1)}
        sizes = fetch(connection, _SIZES, keys)
        if (size := sum(size for _, size in sizes)) > _LIGHT_BYTES:
            require_heavy_lane(connection)
        for span in [keys] if size < _BATCH_BYTES else ({**keys, "first": n, "last": n} for n, _ in sizes):
            yield from (body for (body,) in fetch(connection, _BETWEEN, span))


def get(connection: Connection, campaign: int, number: int) -> Entry | None:
    return next(each(connection, campaign, [number]), None)


def each(connection: Connection, campaign: int, numbers: Sequence[int]) -> Iterator[Entry]:
    """These entries, in this order, one in memory at a time."""
    size = 0
    for number in numbers:
        for (body,) in fetch(connection, _BETWEEN, {"campaign": campaign, "first": number, "last": number}):
            if (size := size + len(body)) > _LIGHT_BYTES:
                require_heavy_lane(connection)
            yield parse(body)


def reversed_since(connection: Connection, campaign: int, number: int) -> dict[int, int]:
    """Which entries from `number` on are undone, and by which."""
    rows = fetch(connection, _UNDOS, {"campaign": campaign, "after": number})
    return undone({undo: target for undo, target in rows})  # noqa: C416


def numbers_of_kinds(connection: Connection, campaign: int, kinds: Collection[str], last: int) -> list[int]:
    query = select(ledger.c.number).where(_own, ledger.c.kind.in_(kinds), ledger.c.number <= last)
    return list(connection.scalars(query.order_by(ledger.c.number), {"campaign": campaign}))


def kinds_in_session(connection: Connection, campaign: int, session: int) -> dict[int, str]:
    query = (
        select(ledger.c.number, ledger.c.kind)
        .where(_own, ledger.c.session == session)
        .order_by(ledger.c.number)
    )
    return {number: kind for number, kind in connection.execute(query, {"campaign": campaign})}  # noqa: C416


def page(
    connection: Connection, campaign: int, *, about: str, session: int, cursor: int, older: bool, size: int
) -> list[int]:
    """The numbers next to `cursor`, nearest first. An empty `about` or a `session` of 0 is no filter."""
    number = subjects.c.number if about else ledger.c.number
    query = select(number)
    if about:
        query = query.where(subjects.c.campaign_id == campaign, subjects.c.subject == about)
    if session or not about:
        query = query.where(ledger.c.campaign_id == campaign, *([number == ledger.c.number] if about else []))
    if session:
        query = query.where(ledger.c.session == session)
    query = (
        query.where(number < cursor).order_by(number.desc())
        if older
        else query.where(number > cursor).order_by(number)
    )
    return list(connection.scalars(query.limit(size)))


def earned(
    connection: Connection, campaign: int, keys: Collection[str], left_out: Collection[int]
) -> dict[str, int]:
    """Total earnings by subject, without those entries."""
    own: tuple[Any, ...] = (
        subjects.c.campaign_id == campaign,
        subjects.c.subject.in_(keys),
        subjects.c.earned.is_not(None),
    )
    query = select(subjects.c.subject, func.sum(subjects.c.earned)).where(*own).group_by(subjects.c.subject)
    totals, numbers = {key: int(total) for key, total in connection.execute(query)}, sorted(left_out)
    for start in range(0, len(numbers), BATCH):
        for key, part in connection.execute(
            query.where(subjects.c.number.in_(numbers[start : start + BATCH]))
        ):
            totals[key] -= int(part)
    return totals


def secret_numbers(connection: Connection, campaign: int) -> list[int]:
    """Those not yet revealed, oldest first."""
    query = select(secrets_kept.c.number).where(secrets_kept.c.campaign_id == campaign)
    return list(connection.scalars(query.order_by(secrets_kept.c.number)))


def set_secret(connection: Connection, campaign: int, numbers: Collection[int], secret: bool) -> None:
    if rows := [{"campaign_id": campaign, "number": number} for number in numbers]:
        this = (
            secrets_kept.c.campaign_id == bindparam("campaign_id"),
            secrets_kept.c.number == bindparam("number"),
        )
        change(connection, insert(secrets_kept) if secret else delete(secrets_kept).where(*this), *rows)


def rewrite(connection: Connection, campaign: int, new_bodies: Mapping[int, str]) -> None:
    """The one exception to the append-only ledger: erasing a person.

    The database's guard looks for this fact.
    """
    if rows := [{"campaign": campaign, "entry": number, "body": body} for number, body in new_bodies.items()]:
        facts.put(connection, f"erasing:{campaign}", "")
        change(
            connection,
            Prepared(update(ledger).where(_own, ledger.c.number == bindparam("entry")), "body"),
            *rows,
        )
        facts.put(connection, f"erasing:{campaign}", None)


def shown_at(connection: Connection, campaign: int, number: int) -> tuple[int, int] | None:
    query = select(messages.c.channel_id, messages.c.message_id).where(
        messages.c.campaign_id == campaign, messages.c.number == number
    )
    return next(((channel, message) for channel, message in connection.execute(query)), None)
