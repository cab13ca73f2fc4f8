"""Connections, set up the way each database needs."""

import os
import sqlite3
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, Engine, bindparam, event, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.types import BigInteger

from .urls import FOR_THE_DSN, StorageError, is_sqlite, trusts_system_roots

LOCK_WAIT_SECONDS = 5
_ADVISORY_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
# Set for each transaction, since a pooler such as PgBouncer refuses them at start-up.
_TIMEOUTS = select(
    func.set_config("lock_timeout", f"{LOCK_WAIT_SECONDS}s", True),
    func.set_config("idle_in_transaction_session_timeout", "60s", True),
)
# Leaving a connection rolls it back, so the pool need not do that again.
_POOL: dict[str, Any] = {
    "hide_parameters": True,
    "pool_size": 8,
    "max_overflow": 0,
    "pool_reset_on_return": None,
}
# A pooler such as PgBouncer may give each transaction another server connection, which lacks what was
# prepared on the last. So nothing is cached, and statements have no name: named ones would pile up there.
_NO_KEPT_STATEMENTS: dict[str, Any] = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def _prepare_sqlite(engine: Engine, url: URL, foreign_keys: bool) -> None:
    pragmas = (
        "journal_mode=WAL",
        "synchronous=FULL",
        "secure_delete=ON",
        "cache_size=-512",  # KB for each connection; the system's own cache holds the rest
        f"foreign_keys={int(foreign_keys)}",
    )

    @event.listens_for(engine, "do_connect")
    def create_privately(*_: object) -> None:
        """SQLite gives its log files the mode of the database. A folder that is missing is its to report."""
        with suppress(OSError):
            os.close(os.open(url.database or "", os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))

    @event.listens_for(engine, "do_connect")
    def fail_early(*_: object) -> None:
        """If aiosqlite can't open the file, its thread may outlive the event loop and print a traceback."""
        sqlite3.connect(url.database or "").close()

    @event.listens_for(engine, "connect")
    def set_pragmas(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


def make_engine(url: URL, upkeep: bool = False) -> AsyncEngine:
    """`upkeep` is for migrating and copying, which may take long.

    On SQLite it also turns foreign keys off: with them on, rebuilding a table deletes its children.
    """
    if is_sqlite(url):
        # isolation_level=None stops the driver from beginning transactions by itself; `lock` begins them.
        options = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
        engine = create_async_engine(url, connect_args=options, **_POOL)
        _prepare_sqlite(engine.sync_engine, url, foreign_keys=not upkeep)
        return engine
    args = {**_NO_KEPT_STATEMENTS, "timeout": int(str(url.query.get("connect_timeout", 5))) or 5}
    if trusts_system_roots(url):
        args["ssl"] = _system_trust(url)
        url = url.difference_update_query(["ssl", "sslrootcert"])
    if extras := {key: str(value) for key, value in url.query.items() if key in FOR_THE_DSN}:
        mode = {"sslmode": str(url.query["ssl"])} if "ssl" in url.query else {}
        args["dsn"] = "postgresql://?" + urlencode({**extras, **mode})
        url = url.difference_update_query([*extras, "ssl"])
    if not upkeep:
        args["command_timeout"] = 30
    _look_for_keys_where_we_may()
    try:
        return create_async_engine(
            url.difference_update_query(["connect_timeout"]),
            pool_pre_ping=True,
            connect_args=args,
            **_POOL,
        )
    except ModuleNotFoundError:
        raise StorageError(
            "PostgreSQL needs its driver: pip install '.[postgres]' in the checkout."
        ) from None


def _system_trust(url: URL) -> ssl.SSLContext:
    """libpq's sslrootcert=system, which asyncpg reads as a file name. Given a context, asyncpg leaves the
    URL's other certificate files to us."""
    query = {key: str(value) for key, value in url.query.items()}
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # checks both the issuer and the host's name
    context.load_default_certs()
    try:
        if "sslcert" in query:
            context.load_cert_chain(query["sslcert"], query.get("sslkey"), query.get("sslpassword", ""))
        if "sslcrl" in query:
            context.load_verify_locations(query["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError as error:
        raise StorageError(
            f"Can't load a certificate file: {error}. Check sslcert, sslkey and sslcrl in database_url."
        ) from None
    return context


def _look_for_keys_where_we_may() -> None:
    """asyncpg looks for optional keys in the home folder, and fails if it may not, as under ProtectHome."""
    try:
        os.stat(Path.home() / ".postgresql" / "postgresql.key")
    except PermissionError:
        os.environ["HOME"] = os.getcwd()
    except (OSError, RuntimeError):
        pass


def lock(connection: Connection, key: int, patient: bool = False) -> None:
    """Shut out other writers, in any process, until this transaction ends.

    SQLite has one lock for the whole file. PostgreSQL takes one for `key`, which is a server's id.
    """
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        if not patient:
            connection.execute(_TIMEOUTS)
        connection.execute(_ADVISORY_LOCK, {"key": key})


def snapshot(connection: Connection) -> None:
    """Let every later read on this connection see one moment, without holding up writers."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
