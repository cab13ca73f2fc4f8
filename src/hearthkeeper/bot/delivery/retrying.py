"""Trying a request again when its connection drops. discord.py retries only what Discord answers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

RETRY_PAUSES = (0.1, 0.5)
CONNECTION_ERRORS = (OSError, aiohttp.ClientError)
DISCORD_ERRORS = (discord.HTTPException, *CONNECTION_ERRORS)


async def retrying(request: Callable[[], Awaitable[T]]) -> T:
    """It sets no time limit, since aiohttp has its own for a request that hangs.

    Cancelling discord.py while it waits out a global rate limit would leave every later request waiting.
    """
    for pause in RETRY_PAUSES:
        with suppress(*CONNECTION_ERRORS):
            return await request()
        await asyncio.sleep(pause)
    return await request()
