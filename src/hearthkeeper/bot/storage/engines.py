"""Database URLs, and connections set up the way each database needs."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, bindparam, event, func, make_url, select
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.types import BigInteger

from . import sqlite_driver

LOCK_WAIT_SECONDS = 5
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_ADVISORY_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


class StorageError(Exception):
    """A fault that the host must fix, in one line that says how."""


def parse_url(typed: str) -> URL:
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in _DRIVERS:
        raise StorageError(
            "database_url must look like sqlite:///hearthkeeper.db or postgresql://user:password@host/name."
        )
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    if is_sqlite(url) and url.database in (None, "", ":memory:"):
        raise StorageError("database_url must name a file, such as sqlite:///hearthkeeper.db.")
    if "sslmode" in url.query:  # libpq's name for what asyncpg calls ssl
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(url.query["sslmode"])})
    return url


def file_url(path: Path) -> URL:
    return URL.create(_DRIVERS["sqlite"], database=str(path))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def describe_url(url: URL) -> str:
    """Where the database is, without its password."""
    if is_sqlite(url):
        return str(Path(url.database or "").absolute())
    return f"PostgreSQL database {url.database} on {url.host or 'this machine'}"


def make_engine(url: URL, connections: int, upkeep: bool = False) -> AsyncEngine:
    """`upkeep` is for migrating and copying, which may take long. It also turns SQLite's foreign keys
    off: with them on, rebuilding a table deletes its children."""
    common: dict[str, Any] = {"hide_parameters": True, "pool_size": connections, "max_overflow": 0}
    if not is_sqlite(url):
        args: dict[str, Any] = {"timeout": 5}
        if not upkeep:
            settings = {"lock_timeout": f"{LOCK_WAIT_SECONDS}s", "idle_in_transaction_session_timeout": "60s"}
            args.update(command_timeout=30, server_settings=settings)
        try:
            return create_async_engine(url, pool_pre_ping=True, connect_args=args, **common)
        except ModuleNotFoundError:
            raise StorageError(
                "PostgreSQL needs its driver: pip install '.[postgres]' in the checkout."
            ) from None
    # isolation_level=None stops the driver from beginning transactions; `lock` does that.
    options: dict[str, Any] = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
    if not upkeep:  # upkeep streams rows, and our driver fetches them all at once
        options["async_creator_fn"] = sqlite_driver.connect
    engine = create_async_engine(url, connect_args=options, **common)
    pragmas = (
        "journal_mode=WAL",
        "synchronous=FULL",
        "secure_delete=ON",
        f"foreign_keys={int(not upkeep)}",
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_pragmas(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def lock(connection: Connection, key: int) -> None:
    """Shut out other writers, in any process, until this transaction ends.

    SQLite has one lock for the whole file. PostgreSQL takes one for `key`, which is a server's id.
    """
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(_ADVISORY_LOCK, {"key": key})


def snapshot(connection: Connection) -> None:
    """Let every later read on this connection see one moment, without holding up writers."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
