"""Transactions, and what to tell someone when the database lets us down."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, exc

from .engines import lock
from .lanes import GroupCommit, Lanes, Work
from .right_of_way import RightOfWay
from .statements import REHEARSED, change
from .urls import is_sqlite

T = TypeVar("T")

BUSY = "The database is busy, so nothing was changed. Try again in a moment."
FULL = (
    "The database can't be written (its disk may be full), so nothing was changed. "
    "Tell whoever hosts the bot."
)
GONE = (
    "I can't reach the database. Try again in a minute, after checking `/history` for whether this was saved."
)


DAMAGED = "The database is damaged, so nothing was changed. Tell whoever hosts the bot to restore a backup."
HEAVY = "heavy"
_WRITERS = 4  # on PostgreSQL


class TooHeavy(Exception):
    """Raised by work that would hold others up. It is begun again in the one lane for heavy work."""


def require_heavy_lane(connection: Connection) -> None:
    if connection.info.get(HEAVY) is False:
        raise TooHeavy


def _flagged(connection: Connection, work: Work[T], heavy: bool, rehearsed: list[Any] | None = None) -> T:
    info = connection.info
    info[HEAVY], info[REHEARSED] = heavy, rehearsed
    return work(connection)


class Unavailable(Exception):
    """The database failed for a reason outside the bot. The message is for the user."""


class Database:
    """Runs plain functions of a connection, in threads.

    A server has one write and one heavy job in hand at a time, so every queue takes the servers in turn.
    """

    def __init__(self, url: URL) -> None:
        self._writer = GroupCommit(url) if is_sqlite(url) else Lanes(url, _WRITERS, "writer")
        # Handing out each write from the event loop lets a busy loop go first. Left to themselves, the
        # threads would keep the interpreter from it, and interactions would expire unacknowledged.
        self._free_writers, self.right_of_way = asyncio.Semaphore(_WRITERS), RightOfWay()
        # Readers have connections of their own, so that autocomplete never queues behind writers.
        self._readers, self._heavy = Lanes(url, 4, "reader"), Lanes(url, 1, "heavy")
        self._turns: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    def _turn(self, kind: str, guild_id: int) -> asyncio.Lock:
        return self._turns.setdefault((kind, guild_id), asyncio.Lock())

    async def read(self, work: Work[T], guild_id: int = 0) -> T:
        with _explained():
            try:
                return await self._readers.run(lambda connection: _flagged(connection, work, False))
            except TooHeavy:
                pass
        return await self.heavy(work, guild_id)

    async def heavy(self, work: Work[T], guild_id: int, rehearsed: list[Any] | None = None) -> T:
        """For anything slow, with or without the database. One runs at a time, which bounds memory too."""
        async with self._turn(HEAVY, guild_id):
            with _explained():
                return await self._heavy.run(lambda connection: _flagged(connection, work, True, rehearsed))

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """Run `work` alone among this server's writers, and commit before returning.

        Heavy work is rehearsed outside the transaction, and only its writes are then made inside one. If
        another
        process has written meanwhile, the ledger's key or the claim on the card refuses them.
        """
        async with self._turn("write", guild_id):
            try:
                return await self._commit(guild_id, work)
            except TooHeavy:
                pass
            writes: list[Any] = []
            result = await self.heavy(work, guild_id, writes)

            def perform(connection: Connection) -> None:
                for statement, rows, expected in writes:
                    change(connection, statement, *rows, expect=expected)

            await self._commit(guild_id, perform)
            return result

    async def _commit(self, guild_id: int, work: Work[T]) -> T:
        def locked(connection: Connection) -> T:
            lock(connection, guild_id)
            result = _flagged(connection, work, False)
            connection.commit()
            return result

        with _explained():
            if isinstance(self._writer, GroupCommit):
                await self.right_of_way.give()
                return await self._writer.run(lambda connection: _flagged(connection, work, False))
            async with self._free_writers:
                await self.right_of_way.give()
                return await self._writer.run(locked)

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, where deleted rows would otherwise linger.

        The writer does it: before 3.51.3, a checkpoint racing a write from another connection could corrupt
        the file.
        """

        def checkpoint(connection: Connection) -> None:
            wait = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
            for pragma in ("busy_timeout=200", "wal_checkpoint(TRUNCATE)", f"busy_timeout={wait}"):
                connection.exec_driver_sql(f"PRAGMA {pragma}").all()

        if isinstance(self._writer, GroupCommit):
            with _explained():
                await self._writer.run(checkpoint, in_transaction=False)

    async def close(self) -> None:
        writer = self._writer.lanes if isinstance(self._writer, GroupCommit) else self._writer
        for lanes in (self._readers, self._heavy, writer):
            await lanes.close()


def outage(error: BaseException) -> str | None:
    """The message for a failure of the database itself; None for a bug of ours."""
    if isinstance(error, exc.TimeoutError):
        return BUSY
    cause = getattr(error, "orig", None) or error
    sqlite, postgres = getattr(cause, "sqlite_errorname", ""), getattr(cause, "sqlstate", None) or ""
    if sqlite.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")) or postgres in ("55P03", "40P01", "57014"):
        return BUSY
    if sqlite.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or postgres in ("XX001", "XX002"):
        return DAMAGED
    if sqlite.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")) or postgres in (
        "53100",
        "25006",
    ):
        return FULL
    lost = isinstance(error, OSError | exc.InterfaceError) or getattr(error, "connection_invalidated", False)
    if (
        lost
        or sqlite.startswith("SQLITE_CANTOPEN")
        or postgres.startswith(("08", "28", "3D", "53", "57", "58"))
    ):
        return GONE
    return None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if message := outage(error):
            raise Unavailable(message) from error
        raise
