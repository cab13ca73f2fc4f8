"""Posting and editing in a server's channels, with or without an interaction to answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from ..services.transaction import Caller, Services, Transaction
from ..storage.campaigns import Campaign
from .replies import MessageContext, Reply, edit_of, message_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

SEND_SECONDS = 60
RETRY_PAUSES = (0.1, 0.5)
CONNECTION_ERRORS = (OSError, aiohttp.ClientError)
DISCORD_ERRORS = (discord.HTTPException, *CONNECTION_ERRORS)


class Speaker:
    def __init__(self, client: discord.Client, services: Services, caller: Caller) -> None:
        self.client, self.services, self.caller = client, services, caller
        self.here = caller.thread_id or caller.channel_id
        self.context = MessageContext(caller.campaign_id or 0)
        self.saved = False

    async def read(
        self, use_case: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.services.read(
            self.caller, lambda tx: self._noting(tx, use_case(tx, *args, **kwargs))
        )

    async def write(
        self, use_case: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def writing(tx: Transaction) -> T:
            self.require_audience()
            return self._noting(tx, use_case(tx, *args, **kwargs))

        result = await self.services.write(self.caller, writing)
        self.saved = True
        return result

    def require_audience(self) -> None:
        """Raises if nobody could be told of a change, which must then not be made."""

    def _noting(self, tx: Transaction, result: T) -> T:
        if tx.loaded:
            self.concerns(tx.loaded)
        return result

    def concerns(self, campaign: Campaign) -> None:
        self.context = MessageContext(campaign.id, campaign.people)

    def link(self, channel_id: int | None, message_id: int | None) -> str:
        return f"https://discord.com/channels/{self.caller.guild_id}/{channel_id}/{message_id}"

    async def send(self, reply: Reply) -> int | None:
        """Post a new message here, and return its id. With nobody to answer, a private one goes unsaid."""
        return None if reply.private else await self.post(self.here, reply)

    async def post(self, channel_id: int, reply: Reply) -> int | None:
        """Best effort: it fails if the channel is gone or closed to the bot."""
        channel = self.client.get_partial_messageable(channel_id)
        try:
            return (await retrying(lambda: channel.send(**message_of(reply, self.context)))).id
        except DISCORD_ERRORS as error:
            log.info("Could not post in channel %s: %r", channel_id, error)
            return None

    async def edit_elsewhere(self, channel_id: int, message_id: int, reply: Reply) -> bool:
        """Best effort: it fails if the message is gone, its thread is archived or the bot can't see it."""
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await retrying(lambda: message.edit(**edit_of(reply, self.context)))
        except DISCORD_ERRORS as error:
            log.info("Could not update message %s: %r", message_id, error)
            return False
        return True


async def retrying(call: Callable[[], Awaitable[T]]) -> T:
    """discord.py retries what Discord answers with a 5xx, but not a connection that drops or hangs."""
    for pause in RETRY_PAUSES:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                return await call()
        except CONNECTION_ERRORS:
            await asyncio.sleep(pause)
    async with asyncio.timeout(SEND_SECONDS):
        return await call()
