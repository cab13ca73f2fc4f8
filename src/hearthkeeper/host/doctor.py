"""`hearthkeeper doctor`: look at everything, change nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection

from ..bot.storage import campaigns
from ..bot.storage.engines import snapshot
from ..bot.storage.migrate import backup_folder_for, connect, require_intact, revision_of
from ..bot.storage.rebuild import faults_in
from ..bot.storage.schema import REVISION
from ..bot.storage.urls import StorageError, describe_url, is_sqlite
from ..engine.basics.words import count
from ..engine.systems import GAMES
from .discord_checks import CHECKS, ask_discord
from .settings import Settings, SetupError


def ledger_faults(connection: Connection) -> Iterator[str]:
    """Replay every campaign's ledger against its stored sheets."""
    if connection.dialect.name == "sqlite":
        verdicts = connection.exec_driver_sql("PRAGMA integrity_check(3)").scalars().all()
        yield from (f"SQLite reports damage: {verdict}" for verdict in verdicts if verdict != "ok")
    for id in campaigns.all_ids(connection):
        name = f"campaign {id}"
        try:
            campaign = campaigns.by_id(connection, id)
            assert campaign is not None  # one snapshot
            name = campaign.name
            if campaign.system not in GAMES:
                yield f"{name} plays {campaign.system}, which this release does not know"
            yield from (f"{name}: {fault}" for fault in faults_in(connection, campaign))
        except (ValueError, KeyError, TypeError) as error:
            yield f"{name}: {error}"


async def _check_database(url: URL) -> str:
    where = describe_url(url)
    if is_sqlite(url):
        path = Path(where)
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise StorageError(f"{where} can't be written. Check that its folder exists and is writable.")
        if not path.exists():
            return f"{where} will be created by `hearthkeeper run`"
    await require_intact(url)
    async with connect(url) as connection:
        await connection.run_sync(snapshot)
        revision = await connection.run_sync(revision_of)
        if revision != REVISION:
            return (
                f"{where} will be {'backed up and migrated' if revision else 'set up'} by `hearthkeeper run`"
            )
        if faults := await connection.run_sync(lambda c: list(ledger_faults(c))):
            raise StorageError(
                f"In {where}, {'; '.join(faults)}. Restore a backup with `hearthkeeper restore`."
            )
        total = len(await connection.run_sync(campaigns.all_ids))
    return f"{where} holds {count(total, 'campaign')}, and every ledger replays to its sheets"


def _check_backup_folder(settings: Settings) -> str:
    folder = backup_folder_for(settings.url, settings.backup_folder).absolute()
    # A folder that is missing gets made, so the nearest one that exists must be writable.
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise SetupError(
            f"{folder} can't be written. Make it a folder that the bot's account owns, "
            "or set backup_folder to one."
        )
    return f"they go to {folder}"


async def doctor(settings: Settings, offline: bool) -> bool:
    """Print a line for each check. Returns whether all is well."""
    healthy = True

    @contextmanager
    def checking(name: str) -> Iterator[None]:
        nonlocal healthy
        try:
            yield
        except (SetupError, StorageError) as error:
            print(f"FAULT  {name}: {error}")
            healthy = False

    print("ok     Settings are valid")
    with checking("Database"):
        print(f"ok     Database: {await _check_database(settings.url)}")
    if settings.backup_folder or settings.backups_kept:
        with checking("Backups"):
            print(f"ok     Backups: {_check_backup_folder(settings)}")
    if offline:
        print("-      Discord was left out (--offline)")
        return healthy
    with checking("Discord"):
        answers = await ask_discord(settings)
        for name, check in CHECKS.items():
            with checking(name):
                print(f"ok     {name}: {check(answers)}")
    return healthy
