"""A backup each day, keeping the last few."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

from sqlalchemy import URL

from ..bot.storage.migrate import backup_folder_for, copy_to_file
from ..bot.storage.urls import StorageError, describe_url, is_sqlite
from .settings import Settings

log = logging.getLogger(__name__)

_PREFIX = "hearthkeeper-daily-"
_LOOK_EVERY = 3600


def _copy_sqlite(url: URL, path: Path) -> None:
    """SQLite copies its own pages, which is quick and holds up no other thread."""
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with (
            closing(sqlite3.connect(describe_url(url))) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError(f"{describe_url(url)} is damaged. Run `hearthkeeper doctor`.")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def back_up(settings: Settings, day: date) -> Path | None:
    """Make that day's copy if it is missing. Only once it is whole do the oldest go."""
    url = settings.url
    folder = backup_folder_for(settings.url, settings.backup_folder)
    path = folder / f"{_PREFIX}{day}.db"
    if path.exists():
        return None
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if is_sqlite(url):
        _copy_sqlite(url, path)
    else:
        asyncio.run(copy_to_file(url, path))
    for old in sorted(folder.glob(f"{_PREFIX}????-??-??.db"))[: -settings.backups_kept]:
        old.unlink()
    return path


async def back_up_daily(settings: Settings) -> None:
    while settings.backups_kept and 0 in (settings.shard_ids or [0]):  # one process does it for all
        try:
            if path := await asyncio.to_thread(back_up, settings, datetime.now(UTC).date()):
                log.info("Backed up %s to %s", describe_url(settings.url), path)
        except (StorageError, OSError, sqlite3.Error) as error:
            log.error("The daily backup failed: %s", error)
        await asyncio.sleep(_LOOK_EVERY)
