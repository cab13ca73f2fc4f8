"""`hearthkeeper doctor`: look at everything, change nothing."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

import discord
from sqlalchemy import URL, Connection

from ..bot.storage import campaigns, entries
from ..bot.storage.engines import snapshot
from ..bot.storage.migrate import connect, require_intact, revision_of
from ..bot.storage.schema import REVISION
from ..bot.storage.urls import StorageError, describe_url, is_sqlite
from ..engine import replay
from ..engine.basics.words import count, listing
from ..engine.state.ledger import differing
from ..engine.systems import GAMES
from .run import discord_explained, invite_link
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
            replayed = replay(map(entries.parse, entries.bodies(connection, id, 1, campaign.entries)))
            if wrong := differing(campaign.sheets, replayed):
                yield f"{name}: the ledger does not give the stored sheet of {listing(wrong)}"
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


async def _check_discord(settings: Settings) -> str:
    token = settings.token
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns of what is reported below
    async with discord.Client(intents=discord.Intents.none()) as client:
        with discord_explained():
            await client.login(token)
            application = await client.application_info()
    if application.interactions_endpoint_url:
        raise SetupError(
            "The application has an Interactions Endpoint URL, so the bot gets no commands. "
            "Clear it on the Developer Portal."
        )
    if application.bot_require_code_grant:
        raise SetupError(
            "Requires OAuth2 Code Grant is on, so the invite link fails. "
            "Turn it off on the Developer Portal's Bot page."
        )
    return f"the token is {application.name}'s. Invite link: {invite_link(application.id)}"


async def doctor(settings: Settings, offline: bool) -> bool:
    """Print a line for each check. Returns whether all is well."""
    print("ok     Settings are valid")
    checks = {
        "Database": _check_database(settings.url),
        **({} if offline else {"Discord": _check_discord(settings)}),
    }
    healthy = True
    for name, check in checks.items():
        try:
            print(f"ok     {name}: {await check}")
        except (SetupError, StorageError) as error:
            print(f"FAULT  {name}: {error}")
            healthy = False
    if offline:
        print("-      Discord was left out (--offline)")
    return healthy
