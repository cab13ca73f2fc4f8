"""The one door for every command, button, menu and form, and the one place that handles their errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Protocol, cast

import discord

from ...engine import Refusal
from ..services.asking import DeliveredTwice
from ..services.keeper import Keeper
from ..storage.database import Unavailable
from .exchange import DISCORD_ERRORS, Exchange
from .flood import Allowance
from .flows import show
from .replies import notice

log = logging.getLogger(__name__)

Work = Callable[[Exchange], Awaitable[object]]
KEYSTROKES_PER_COMMAND = 10

FLOOD = "That's a lot at once, so I skipped this one. Wait a few seconds and try again."
CLOSING = "I'm restarting, so nothing was changed. Try again in a minute."
BROKEN = "Something went wrong on my side, and nothing was changed. Try again, or tell whoever hosts the bot."
UNSHOWN = "That was saved, but I couldn't show it. See `/history` or `/pending`; don't repeat it."


class Desk:
    def __init__(self, keeper: Keeper, commands_per_minute: int) -> None:
        self.keeper = keeper
        self.commands = Allowance(commands_per_minute)
        self.keystrokes = Allowance(commands_per_minute * KEYSTROKES_PER_COMMAND)
        self._closing = False
        self._in_flight: dict[int, asyncio.Event] = {}

    async def serve(self, interaction: discord.Interaction, work: Work, campaign: int | None = None) -> None:
        if interaction.id in self._in_flight:  # delivered twice; a later repeat is caught by the database
            return
        done = self._in_flight[interaction.id] = asyncio.Event()
        try:
            exchange = Exchange(interaction, self.keeper, campaign)
            if message := await self._attempt(exchange, work):
                await exchange.send(notice(message))
        except DISCORD_ERRORS:
            log.exception("Could not tell user %s what went wrong", interaction.user.id)
        finally:
            del self._in_flight[interaction.id]
            done.set()

    async def _attempt(self, exchange: Exchange, work: Work) -> str | None:
        """Do the work. Returns what to tell the caller in private if it could not be done."""
        if self._closing:
            return CLOSING
        if not self.commands.take(exchange.caller.user_id):
            return FLOOD
        try:
            try:
                await work(exchange)
            except DeliveredTwice as repeat:
                exchange.concerns(repeat.campaign)
                await show(exchange, repeat.stored)
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:
            log.exception("Interaction %s failed", exchange.interaction.id)
            return UNSHOWN if exchange.saved else str(error) if isinstance(error, Unavailable) else BROKEN
        return None

    async def close(self, patience: float) -> None:
        """Turn new work away, and let what has begun finish."""
        self._closing = True
        try:
            async with asyncio.timeout(patience):
                for done in list(self._in_flight.values()):
                    await done.wait()
        except TimeoutError:
            log.warning("Stopping with %d interactions unfinished", len(self._in_flight))


class _HasDesk(Protocol):
    desk: Desk


def desk_of(interaction: discord.Interaction) -> Desk:
    return cast(_HasDesk, interaction.client).desk
