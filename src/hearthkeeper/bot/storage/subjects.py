"""The ledger's index: what each entry is about, and for which readers.

It may list an entry for a reader who turns out to see nothing of that subject in it, but never misses one.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select, text

from ...engine import CAMPAIGN, Entry
from ...engine.basics.names import digest
from ...engine.state.keys import RULES, read_key
from ...engine.state.sheet import EVERYONE
from .schema import ledger, subjects, to_json

GMS = "g"
ANYTHING = ""
ABOUT_RULES = "r"

# One statement for any number of rows. SQLite's driver lets go of the interpreter for each statement, and
# beside a busy thread it would wait to get it back for each of an import's thousands of rows.
_ADD = {
    "sqlite": text(
        "INSERT OR IGNORE INTO subjects (campaign_id, reader, subject, number) SELECT :campaign, "
        "json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]') "
        "FROM json_each(:rows)"
    ),
    "postgresql": text(
        "INSERT INTO subjects (campaign_id, reader, subject, number) SELECT CAST(:campaign AS bigint), "
        "value ->> 0, value ->> 1, CAST(value ->> 2 AS bigint) "
        "FROM json_array_elements(CAST(CAST(:rows AS text) AS json)) ON CONFLICT DO NOTHING"
    ),
}

Row = tuple[str, str, int]  # a reader's token, a subject and an entry


@lru_cache(maxsize=4096)
def subject(owner: int | None, trait_key: str | None) -> str:
    """The key for a character, a trait, or one character's trait. It fits in a button's id."""
    return (f"c{owner}" if owner else "") + (f"t{digest(trait_key)}" if trait_key else "")


def pool_as_trait(pool: str) -> str:
    """A pool is indexed as a trait is, under a key that no trait can have."""
    return f"pool {read_key(pool).what}"


def played_in(session: int) -> str:
    """The key for what belongs to a session's play."""
    return f"s{session}"


def _by_owner(entry: Entry) -> dict[int, set[str]]:
    """A play roll is listed under a trait only if it moved it, so that rolls don't bury the changes."""
    named = set() if entry.play else {(slot.owner, slot.key) for slot in entry.about}
    keys = {owner: {subject(owner, None)} for owner in (CAMPAIGN, *entry.owners)}
    for owner, kind, key in (change.slot for change in entry.changes):
        if kind == "trait":
            named.add((owner, key))
        elif kind == "pool":
            named.update(((owner, pool_as_trait(key)), (owner, read_key(key).trait)))
        elif kind == "mark" and not entry.play and read_key(key).what != "goal":
            named.add((owner, read_key(key).trait))
        elif (kind, key) == ("detail", RULES):
            keys[CAMPAIGN].add(ABOUT_RULES)
    for owner, key in named:
        if key:
            keys.setdefault(owner, set()).update((subject(owner, key), subject(None, key)))
    if entry.in_session:
        keys[CAMPAIGN].add(played_in(entry.session))
    return keys


def subjects_of(entry: Entry) -> set[str]:
    return {key for keys in _by_owner(entry).values() for key in keys}


def rows_for(entry: Entry) -> list[Row]:
    """A GM reads the rows of EVERYONE and of GMS. Anyone else reads those of EVERYONE and their tokens."""
    true = subjects_of(entry)
    known = entry.as_known
    told = true
    pairs: set[tuple[str, str]] = set()
    if known:
        owners = entry.owners if entry.audience is None else ()
        told = subjects_of(replace(entry, changes=known.changes, about=known.about, owners=owners))
        own = _by_owner(entry)
        for owner, tokens in known.sheets.items():
            pairs.update((token, key) for token in tokens for key in own.get(owner, ()))
        for owner in own.keys() - known.sheets.keys():
            told |= own[owner]
    if entry.audience is None:
        pairs.update((EVERYONE, key) for key in told)
        pairs.update((GMS, key) for key in true - told)
    else:
        pairs.update((token, key) for token in entry.audience for key in told)
        pairs.update((GMS, key) for key in true)
    return [(token, key, entry.id) for token, key in pairs]


def add(connection: Connection, campaign: int, rows: Iterable[Row]) -> None:
    connection.execute(_ADD[connection.dialect.name], {"campaign": campaign, "rows": to_json(list(rows))})


def remove_reader(connection: Connection, campaign: int, token: str) -> None:
    connection.execute(delete(subjects).where(subjects.c.campaign_id == campaign, subjects.c.reader == token))


@lru_cache
def _page_query(older: bool, in_one_session: bool) -> Any:
    number = subjects.c.number
    query = select(number).where(
        subjects.c.campaign_id == bindparam("campaign"),
        subjects.c.reader == bindparam("reader"),
        subjects.c.subject == bindparam("about"),
    )
    if in_one_session:
        query = query.where(
            ledger.c.campaign_id == bindparam("campaign"),
            ledger.c.number == number,
            ledger.c.session == bindparam("session"),
        )
    if older:
        return query.where(number < bindparam("cursor")).order_by(number.desc()).limit(bindparam("size"))
    return query.where(number > bindparam("cursor")).order_by(number).limit(bindparam("size"))


def page(
    connection: Connection,
    campaign: int,
    readers: Collection[str],
    about: str,
    cursor: int,
    older: bool,
    size: int,
    session: int = 0,
) -> list[int]:
    """The numbers next to `cursor`, nearest first. A `session` of 0 is any."""
    query = _page_query(older, bool(session))
    keys = {"campaign": campaign, "about": about, "cursor": cursor, "size": size, "session": session}
    numbers = {n for reader in readers for n in connection.scalars(query, {**keys, "reader": reader})}
    return sorted(numbers, reverse=older)[:size]
