"""A campaign's sessions, one row each. Their titles and times are a reading of the ledger."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from ...engine import Entry
from . import entries
from .schema import sessions

START = "session start"
END = "session end"


class Session(NamedTuple):
    number: int
    title: str | None = None
    started: str | None = None
    ended: str | None = None


def all_of(connection: Connection, campaign: int, first: int = 1) -> dict[int, Session]:
    query = select(*(sessions.c[name] for name in Session._fields))
    rows = connection.execute(query.where(sessions.c.campaign_id == campaign, sessions.c.number >= first))
    return {row.number: Session(*row) for row in rows}


def _advance(known: dict[int, Session], entry: Entry) -> None:
    this = known.get(entry.session) or Session(entry.session)
    if entry.kind == END:
        known[this.number] = this._replace(ended=entry.at)
        return
    previous = known.get(this.number - 1) or Session(this.number - 1)
    titles = (change.after for change in entry.changes if change.slot.key == "title")
    known[this.number] = Session(this.number, next(titles, this.title or previous.title), entry.at)
    if previous.number:
        known[previous.number] = previous._replace(ended=previous.ended or entry.at)


def _save(connection: Connection, campaign: int, new: Iterable[Session], old: dict[int, Session]) -> None:
    added = []
    for session in new:
        if session.number not in old:
            added.append({"campaign_id": campaign, **session._asdict()})
        elif session != old[session.number]:
            amend(connection, campaign, **session._asdict())
    if added:
        connection.execute(insert(sessions), added)


def note(connection: Connection, campaign: int, entry: Entry, channel: int) -> None:
    """Take in a new entry that starts or ends a session."""
    stored = all_of(connection, campaign, entry.session - 1)
    known = dict(stored)
    _advance(known, entry)
    _save(connection, campaign, known.values(), stored)
    if entry.kind == START:
        amend(connection, campaign, entry.session, channel_id=channel, gm_id=entry.by)


def from_the_ledger(connection: Connection, campaign: int) -> dict[int, Session]:
    undone = entries.reversed_since(connection, campaign, 0, lambda _: True)
    standing = [n for n in entries.numbers_of_kinds(connection, campaign, (START, END)) if n not in undone]
    known: dict[int, Session] = {}
    for stored in entries.each(connection, campaign, standing):
        _advance(known, entries.as_written(stored))
    return known


def replace_all(connection: Connection, campaign: int, known: dict[int, Session]) -> None:
    old = all_of(connection, campaign)
    _save(connection, campaign, known.values(), old)
    gone = sessions.c.number.in_(old.keys() - known.keys())
    connection.execute(delete(sessions).where(sessions.c.campaign_id == campaign, gone))


def read_again(connection: Connection, campaign: int) -> None:
    """After an undo or a migration."""
    replace_all(connection, campaign, from_the_ledger(connection, campaign))


def amend(connection: Connection, campaign: int, number: int, **values: int | str | None) -> None:
    this = update(sessions).where(sessions.c.campaign_id == campaign, sessions.c.number == number)
    connection.execute(this, values)


def forget_gm(connection: Connection, campaign: int, user: int) -> None:
    theirs = update(sessions).where(sessions.c.campaign_id == campaign, sessions.c.gm_id == user)
    connection.execute(theirs, {"gm_id": None})
