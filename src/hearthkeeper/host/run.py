"""`hearthkeeper run`"""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from ..bot.client import CommandsRefused, Hearthkeeper
from ..bot.delivery.retrying import CONNECTION_ERRORS
from ..bot.storage.migrate import make_private, migrate, require_intact
from ..bot.storage.urls import describe_url
from .daily import back_up_daily
from .settings import Settings, SetupError

log = logging.getLogger(__name__)
CONNECTIONS = 128  # unbounded, a burst spends more on opening connections than on answering
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    manage_roles=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


@contextmanager
def discord_explained() -> Iterator[None]:
    try:
        yield
    except CommandsRefused as refusal:
        raise SetupError(f"Discord refused the bot's commands: {refusal}") from None
    except discord.LoginFailure:
        raise SetupError(
            "Discord refused the bot token. Reset it on the Developer Portal's Bot page, and use the new one."
        ) from None
    except (
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
        *CONNECTION_ERRORS,
    ) as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise SetupError(
            f"Can't talk to Discord ({cause}). Check the network and the shard settings, then try again."
        ) from None


async def run(settings: Settings) -> None:
    token = settings.token
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    make_private(settings.url)
    await require_intact(settings.url)
    await migrate(settings.url, settings.backup_folder)
    sys.setswitchinterval(0.001)  # how long heavy work in a thread may keep the event loop waiting, each time
    bot = Hearthkeeper(
        settings.url,
        commands_per_minute=settings.commands_per_minute,
        erase_after_days=settings.erase_after_days,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        connector=aiohttp.TCPConnector(limit=0, limit_per_host=CONNECTIONS),
    )

    logged_in = asyncio.Event()

    async def back_up() -> None:
        await logged_in.wait()  # a start that fails says one thing only
        await back_up_daily(settings)

    async def serve() -> None:
        with discord_explained():
            await bot.login(token)
            logged_in.set()
            log.info("Using %s", describe_url(settings.url))
            log.info("To add the bot to a server, open %s", invite_link(bot.application_id or 0))
            gc.collect()
            gc.freeze()  # what start-up made is never garbage, so no collection need stop to look at it
            # Seldom, since a burst holds thousands of live interactions; but then fully, for rules that have
            # been let go.
            gc.set_threshold(15_000, 1, 1)
            await bot.connect()

    async with bot:
        serving = asyncio.create_task(serve())
        stopping = asyncio.create_task(stop.wait())
        backing_up = asyncio.create_task(back_up())
        try:
            await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                return serving.result()
            log.info("Stopping once what is in flight has finished")
        finally:
            await bot.close()
            for task in (serving, stopping, backing_up):
                task.cancel()
            await asyncio.wait([backing_up])
