"""Bringing a database up to this release, and copying one whole."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, exc, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection

from .database import BUSY, DAMAGED, outage
from .engines import lock, make_engine, snapshot
from .rebuild import fill_derived_tables
from .schema import REVISION
from .urls import StorageError, describe_url, file_url, is_sqlite

log = logging.getLogger(__name__)
SCRIPTS = Path(__file__).parents[2] / "migrations"
_WHOLE_DATABASE = 0  # a lock key that is no server's id
_TRIES = 12


class LaterRelease(StorageError):
    """The database has a schema that this release does not know."""


class Damaged(StorageError):
    def __init__(self, url: URL, cause: str) -> None:
        super().__init__(
            f"{describe_url(url)} is damaged, or is not a database ({cause}). "
            "Move it aside with any -wal file "
            "beside it, and load a backup with `hearthkeeper restore`."
        )


@contextmanager
def _reported(url: URL) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not (
            isinstance(error, exc.SQLAlchemyError | sqlite3.Error)
            or outage(error)
            or hasattr(error, "sqlstate")
        ):
            raise
        cause = str(getattr(error, "orig", None) or error).partition("\n")[0] or type(error).__name__
        if outage(error) == DAMAGED:
            raise Damaged(url, cause) from error
        advice = (
            "its folder exists and is writable" if is_sqlite(url) else "the server is up and the URL is right"
        )
        raise StorageError(f"Can't use {describe_url(url)}: {cause}. Check that {advice}.") from error


@asynccontextmanager
async def connect(url: URL) -> AsyncIterator[AsyncConnection]:
    """One connection, for work on the whole database. It commits if the block succeeds."""
    if is_sqlite(url) and sqlite3.sqlite_version_info < (3, 35):
        raise StorageError(f"Use a Python with SQLite 3.35 or later. This one has {sqlite3.sqlite_version}.")
    engine = make_engine(url, upkeep=True)
    try:
        with _reported(url):
            async with engine.begin() as connection:
                yield connection
    finally:
        await engine.dispose()


def revision_of(connection: Connection) -> str | None:
    """The schema's version; None for an empty database. Revisions are numbers, so they compare."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and not (revision.isdigit() and int(revision) <= int(REVISION)):
        raise LaterRelease(
            f"The database comes from a later release of Hearthkeeper (schema {revision}; this one knows "
            f"{REVISION}). Upgrade Hearthkeeper. Nothing was changed."
        )
    return revision


def upgrade(connection: Connection, revision: str) -> None:
    # Imported here: an ordinary start has nothing to migrate, and need not hold Alembic in memory.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StorageError("The migration would leave rows without their campaign, so it was rolled back.")


async def migrate(url: URL, backup_folder: Path | None = None) -> None:
    """Safe to run in several processes at once: one migrates, and the others find it done."""
    for tries_left in reversed(range(_TRIES)):
        try:
            return await _migrate(url, backup_folder)
        except StorageError as error:
            if not tries_left or outage(error.__cause__ or error) != BUSY:
                raise
            await asyncio.sleep(0.2)


def _is_current(connection: Connection) -> bool:
    """Takes the lock on the whole database, and writes to it, which shows that the bot may."""
    lock(connection, _WHOLE_DATABASE, True)
    if current := revision_of(connection) == REVISION:
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
    return current


async def _migrate(url: URL, backup_folder: Path | None) -> None:
    async with connect(url) as connection:
        if await connection.run_sync(_is_current):
            return
        revision = await connection.run_sync(revision_of)
        if revision:
            saved = await safety_copy(url, backup_folder, f"schema-{revision}")
            log.info("Backed up the database to %s before migrating it", saved)
        await connection.run_sync(upgrade, REVISION)
        if revision in ("0001", "0002"):
            await connection.run_sync(fill_derived_tables)


def make_private(url: URL) -> None:
    """1.0.0 left its SQLite file readable by every account."""
    for end in ("", "-wal", "-shm") if is_sqlite(url) else ():
        with suppress(OSError):
            part = Path(describe_url(url) + end)
            part.chmod(part.stat().st_mode & ~0o077)


async def require_intact(url: URL) -> None:
    """Read every page of a SQLite file, so that the bot never writes on top of damage."""
    if not (is_sqlite(url) and Path(describe_url(url)).exists()):
        return
    async with connect(url) as connection:
        verdict = await connection.scalar(text("PRAGMA quick_check(1)"))
    if verdict != "ok":
        raise Damaged(url, " ".join(str(verdict).split())[:120])


def backup_folder_for(url: URL, chosen: Path | None) -> Path:
    """The chosen folder, else beside a SQLite file, else the working directory."""
    return chosen or (Path(url.database or "").parent if is_sqlite(url) else Path())


async def safety_copy(url: URL, folder: Path | None, label: str) -> Path:
    """Back up under a new name."""
    path = backup_folder_for(url, folder) / f"hearthkeeper-{label}-{datetime.now(UTC):%Y%m%dT%H%M%S%f}.db"
    await copy_to_file(url, path)
    return path


async def copy_to_file(url: URL, path: Path) -> None:
    """Write one moment of either kind of database as a SQLite file, which appears whole or not at all."""
    if path.is_dir():
        raise StorageError(f"{path} is a folder. Name a file, such as {path / 'backup.db'}.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(0o600, exist_ok=False)
        async with connect(url) as source, connect(file_url(partial)) as target:
            await source.run_sync(snapshot)
            revision = await source.run_sync(revision_of)
            if revision is None:
                raise StorageError(f"{describe_url(url)} holds no Hearthkeeper data. Check database_url.")
            await target.run_sync(lock, _WHOLE_DATABASE)
            await target.run_sync(upgrade, revision)
            await copy_rows(source, target)
        partial.replace(path)
    except OSError as error:
        raise StorageError(
            f"Can't write {path}: {error.strerror}. Choose a folder that is writable."
        ) from error
    finally:
        if partial.parent.is_dir():
            partial.unlink(missing_ok=True)


async def copy_rows(source: AsyncConnection, target: AsyncConnection) -> None:
    """Fill empty tables from a database of the same revision, whichever that is."""
    tables = MetaData()
    await target.run_sync(tables.reflect)
    theirs = await source.run_sync(lambda connection: inspect(connection).get_table_names())
    for table in tables.sorted_tables:
        if table.name != "alembic_version" and table.name in theirs:
            async with source.stream(table.select()) as rows:
                async for batch in rows.mappings().partitions(1000):
                    await target.execute(table.insert(), [dict(row) for row in batch])
