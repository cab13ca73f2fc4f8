"""aiosqlite, with one trip to its thread for each statement.

As shipped it makes a trip each to open a cursor, execute, fetch and close, and those trips took more of a
command's time than SQLite did. Only `execute` does any I/O. This leans on aiosqlite's internals, so
pyproject.toml pins its minor version.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite
from aiosqlite.context import contextmanager


class _Cursor(aiosqlite.Cursor):
    _rows: list[sqlite3.Row]

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        def run() -> list[sqlite3.Row]:
            return self._cursor.execute(sql, tuple(parameters or ())).fetchall()

        self._rows = await self._execute(run)  # type: ignore[no-untyped-call]
        return self

    async def fetchall(self) -> list[sqlite3.Row]:
        return self._rows

    async def close(self) -> None:
        self._cursor.close()


class _Connection(aiosqlite.Connection):
    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


def connect(database: str, **options: Any) -> aiosqlite.Connection:
    options["check_same_thread"] = False  # cursors are opened and closed on the event loop's thread
    connection = _Connection(lambda: sqlite3.connect(database, **options), iter_chunk_size=64)
    connection._thread.daemon = True  # as SQLAlchemy does, so that a stray connection can't block exit
    return connection
