"""Transactions, and what to tell someone when the database lets us down."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, exc
from sqlalchemy.util import greenlet_spawn

from .engines import is_sqlite, lock, make_engine

T = TypeVar("T")
QUEUE_SECONDS = 30

BUSY = "The database is busy, so nothing was changed. Try again in a moment."
FULL = (
    "The database can't be written (its disk may be full), so nothing was changed. "
    "Tell whoever hosts the bot."
)
GONE = (
    "I can't reach the database. Try again in a minute, after checking `/history` for whether this was saved."
)


class Unavailable(Exception):
    """The database failed for a reason outside the bot. The message is for the user."""


class Database:
    """Runs plain functions of a connection. They wait on the driver without blocking the event loop."""

    def __init__(self, url: URL) -> None:
        self._sqlite = is_sqlite(url)
        # Readers have connections of their own, so that autocomplete never queues behind writers.
        self._writer = make_engine(url, 1 if self._sqlite else 8)
        self._reader = make_engine(url, 4)
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(self, work: Callable[[Connection], T]) -> T:
        def reading() -> T:
            with _explained(), self._reader.sync_engine.connect() as connection:
                return work(connection)

        # One greenlet for the whole use case: AsyncConnection would spend several, and a task to close.
        return await greenlet_spawn(reading)

    async def write(self, guild_id: int, work: Callable[[Connection], T]) -> T:
        """Run `work` alone among this server's writers, and commit before returning."""

        def writing() -> T:
            with _explained(), self._writer.sync_engine.begin() as connection:
                lock(connection, guild_id)
                return work(connection)

        # The database's lock is the guard. This queue only keeps waiting fair and connections free.
        queue = self._queues.setdefault(0 if self._sqlite else guild_id, asyncio.Lock())
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await queue.acquire()
        except TimeoutError as error:
            raise Unavailable(BUSY) from error
        try:
            return await greenlet_spawn(writing)
        finally:
            queue.release()

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, where deleted rows would otherwise linger."""
        if self._sqlite:
            await self.read(lambda c: c.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all())

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def outage(error: BaseException) -> str | None:
    """The message for a failure of the database itself; None for a bug of ours."""
    if isinstance(error, exc.TimeoutError):
        return BUSY
    cause = getattr(error, "orig", None) or error
    sqlite, postgres = getattr(cause, "sqlite_errorname", ""), getattr(cause, "sqlstate", None) or ""
    if sqlite.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")) or postgres in ("55P03", "40P01", "57014"):
        return BUSY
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
