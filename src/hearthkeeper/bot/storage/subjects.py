"""The ledger's index by reader and subject, so that any history reads only its own page."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select, text

from ...engine.state.codec import to_json
from ...engine.state.subjects import IndexRow
from .schema import ledger, subjects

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


def add(connection: Connection, campaign: int, rows: Iterable[IndexRow]) -> None:
    connection.execute(_ADD[connection.dialect.name], {"campaign": campaign, "rows": to_json(list(rows))})


def remove_reader(connection: Connection, campaign: int, token: str) -> None:
    connection.execute(delete(subjects).where(subjects.c.campaign_id == campaign, subjects.c.reader == token))


def remove_subject(connection: Connection, campaign: int, about: str) -> None:
    connection.execute(
        delete(subjects).where(subjects.c.campaign_id == campaign, subjects.c.subject == about)
    )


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
