"""`hearthkeeper backup` and `restore`. A backup is a SQLite file, whichever database it came from."""

import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, func, select, text

from ..bot.storage.engines import lock
from ..bot.storage.migrate import (
    LaterRelease,
    connect,
    copy_rows,
    copy_to_file,
    migrate,
    require_intact,
    safety_copy,
)
from ..bot.storage.schema import campaigns, metadata
from ..bot.storage.urls import StorageError, describe_url, file_url, is_sqlite
from ..engine.basics.words import count
from .doctor import ledger_faults

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection


def _refuse_own_file(url: URL, path: Path) -> None:
    if is_sqlite(url) and Path(describe_url(url)).resolve() == path.resolve():
        raise StorageError(f"{path} is the database itself. Name another file.")


async def _campaigns_in(connection: "AsyncConnection") -> int:
    return await connection.scalar(select(func.count()).select_from(campaigns)) or 0


async def backup(url: URL, path: Path, overwrite: bool) -> str:
    _refuse_own_file(url, path)
    if is_sqlite(url) and not Path(describe_url(url)).exists():
        raise StorageError(
            f"There is no database at {describe_url(url)}. Run this where the bot runs, or set database_url."
        )
    if path.is_file() and not overwrite:
        raise StorageError(f"{path} exists. Name another file, or pass --overwrite.")
    await require_intact(url)
    await copy_to_file(url, path)
    async with connect(url) as source:
        held = count(await _campaigns_in(source), "campaign")
    return f"Backed up {describe_url(url)}, with {held}, to {path}."


async def restore(url: URL, path: Path, overwrite: bool, backup_folder: Path | None) -> str:
    """Check and migrate a copy of the file, then move its rows in with one transaction."""
    _refuse_own_file(url, path)
    if not path.is_file():
        raise StorageError(f"There is no file {path}. Name one that `hearthkeeper backup` wrote.")
    with tempfile.TemporaryDirectory() as folder:
        staged = file_url(await _stage(path, Path(folder)))
        await migrate(staged)
        async with connect(staged) as source:
            if faults := await source.run_sync(lambda c: list(ledger_faults(c))):
                raise StorageError(
                    f"{path} is damaged ({faults[0]}). Nothing was restored. Try another backup."
                )
            await migrate(url, backup_folder)
            async with connect(url) as target:
                kept = await _empty(url, target, overwrite, backup_folder)
                await copy_rows(source, target)
                restored = count(await _campaigns_in(target), "campaign")
    return f"Restored {restored} into {describe_url(url)}.{kept}"


async def _stage(path: Path, folder: Path) -> Path:
    """Copy the file aside, with its write-ahead log if it is a stopped bot's own database."""
    raw = folder / "raw.db"
    staged = folder / "staged.db"
    try:
        for suffix in ("", "-wal"):
            if (part := path.with_name(path.name + suffix)).exists():
                shutil.copyfile(part, raw.with_name(raw.name + suffix))
        await copy_to_file(file_url(raw), staged)
    except OSError as error:
        raise StorageError(f"Can't read {path}: {error.strerror}.") from None
    except LaterRelease:
        raise
    except StorageError:
        raise StorageError(
            f"{path} is damaged, or is not a Hearthkeeper backup. Nothing was restored."
        ) from None
    return staged


async def _empty(url: URL, target: "AsyncConnection", overwrite: bool, backup_folder: Path | None) -> str:
    """Shut writers out and clear the tables. Returns a word on where their old rows went."""
    await target.run_sync(lock, 0, True)
    if not is_sqlite(url):
        await target.execute(text(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE"))
    kept = ""
    if held := await _campaigns_in(target):
        if not overwrite:
            raise StorageError(
                f"{describe_url(url)} already holds {count(held, 'campaign')}. Pass --overwrite to replace "
                "everything in it; it is backed up first."
            )
        kept = f" What it held before is in {await safety_copy(url, backup_folder, 'before-restore')}."
    for table in metadata.sorted_tables:  # campaigns go first, which is what lets their ledgers go
        await target.execute(table.delete())
    return kept
