"""A campaign's sessions, one row each. Their titles and times are a reading of the ledger."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from ...engine import Entry
from ...engine.state.sittings import SITTING, changes_to, load_sitting
from . import entries
from .schema import sessions

START = "session start"
END = "session end"
_KINDS = (START, END, "session set")


class Session(NamedTuple):
    number: int
    title: str | None = None
    started: str | None = None
    ended: str | None = None
    gm_id: int | None = None
    channel_id: int | None = None
    place_id: int | None = None

    @property
    def is_one_of_many(self) -> bool:
        return self.place_id is not None


def _those(connection: Connection, campaign: int, *tests: ColumnElement[bool]) -> dict[int, Session]:
    query = select(*(sessions.c[name] for name in Session._fields))
    rows = connection.execute(query.where(sessions.c.campaign_id == campaign, *tests))
    return {row.number: Session(*row) for row in rows}


def all_of(connection: Connection, campaign: int) -> dict[int, Session]:
    return _those(connection, campaign)


def between(connection: Connection, campaign: int, first: int, last: int) -> dict[int, Session]:
    return _those(connection, campaign, sessions.c.number.between(first, last))


def get(connection: Connection, campaign: int, number: int) -> Session | None:
    return _those(connection, campaign, sessions.c.number == number).get(number)


def latest_in(connection: Connection, campaign: int, channel: int) -> int:
    """The last session to be started there, or 0."""
    own = (sessions.c.campaign_id == campaign, sessions.c.channel_id == channel)
    return connection.scalar(select(func.max(sessions.c.number)).where(*own)) or 0


def _advance_one_of_many(known: dict[int, Session], entry: Entry) -> None:
    """Its own entries say all there is to know of it, an undo included."""
    [change] = changes_to(SITTING, entry.changes)
    sitting = load_sitting(change.after or change.before)
    this = known.pop(sitting.session, None) or Session(sitting.session)
    takes_its_number_back = change.after is None and any(c.slot.key == "session" for c in entry.changes)
    if not takes_its_number_back:
        ended = None if change.after else entry.at
        at_its_table = (sitting.gm or None, sitting.channel, sitting.place)
        known[this.number] = Session(
            this.number, sitting.title or None, this.started or entry.at, ended, *at_its_table
        )


def _advance(known: dict[int, Session], entry: Entry) -> None:
    if changes_to(SITTING, entry.changes):
        _advance_one_of_many(known, entry)
        return
    this = known.get(entry.session) or Session(entry.session)
    if entry.kind == END:
        known[this.number] = this._replace(ended=entry.at)
        return
    previous = known.get(this.number - 1) or Session(this.number - 1)
    titles = (change.after for change in entry.changes if change.slot.key == "title")
    title = next(titles, this.title or (None if previous.is_one_of_many else previous.title))
    known[this.number] = Session(this.number, title, entry.at, gm_id=entry.by or None)
    if previous.number:
        known[previous.number] = previous._replace(ended=previous.ended or entry.at)


def _save(connection: Connection, campaign: int, new: dict[int, Session], old: dict[int, Session]) -> None:
    if gone := old.keys() - new.keys():
        connection.execute(
            delete(sessions).where(sessions.c.campaign_id == campaign, sessions.c.number.in_(gone))
        )
    added = []
    for session in new.values():
        if session.number in old and not session.channel_id:  # with one table, the ledger doesn't say where
            session = session._replace(channel_id=old[session.number].channel_id)
        if session.number not in old:
            added.append({"campaign_id": campaign, **session._asdict()})
        elif session != old[session.number]:
            amend(connection, campaign, **session._asdict())
    if added:
        connection.execute(insert(sessions), added)


def note(connection: Connection, campaign: int, entry: Entry, channel: int) -> None:
    """Take in a new entry that starts or ends a session, or that changes one of many."""
    stored = between(connection, campaign, entry.session - 1, entry.session)
    known = dict(stored)
    _advance(known, entry)
    if entry.kind == START:
        known[entry.session] = known[entry.session]._replace(channel_id=channel)
    _save(connection, campaign, known, stored)


def from_the_ledger(connection: Connection, campaign: int) -> dict[int, Session]:
    undone = entries.reversed_since(connection, campaign, 0, lambda _: True)
    standing = [n for n in entries.numbers_of_kinds(connection, campaign, _KINDS) if n not in undone]
    known: dict[int, Session] = {}
    for stored in entries.each(connection, campaign, standing):
        _advance(known, entries.as_written(stored))
    return known


def replace_all(connection: Connection, campaign: int, known: dict[int, Session]) -> None:
    _save(connection, campaign, known, all_of(connection, campaign))


def read_again(connection: Connection, campaign: int) -> None:
    """After an undo or a migration."""
    replace_all(connection, campaign, from_the_ledger(connection, campaign))


def amend(connection: Connection, campaign: int, number: int, **values: int | str | None) -> None:
    this = update(sessions).where(sessions.c.campaign_id == campaign, sessions.c.number == number)
    connection.execute(this, values)


def forget_gm(connection: Connection, campaign: int, user: int) -> None:
    theirs = update(sessions).where(sessions.c.campaign_id == campaign, sessions.c.gm_id == user)
    connection.execute(theirs, {"gm_id": None})
