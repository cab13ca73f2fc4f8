"""The one door for every command, button, menu and form, and the one place that handles their errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol, cast

import discord

from ...engine import Refusal
from ..services.asking import DeliveredTwice
from ..services.transaction import Services
from ..storage.database import Unavailable
from .flood import Allowance
from .flows import show
from .replies import notice
from .responder import Expired, Responder
from .speaker import DISCORD_ERRORS

log = logging.getLogger(__name__)

Work = Callable[[Responder], Awaitable[object]]
KEYSTROKES_PER_COMMAND = 10

FLOOD = "That's a lot at once, so I skipped this one. Wait a few seconds and try again."
CLOSING = "I'm restarting, so nothing was changed. Try again in a minute."
BROKEN = "Something went wrong on my side, and nothing was changed. Try again, or tell whoever hosts the bot."
UNSHOWN = "That was saved, but I couldn't show it. See `/history` or `/pending`; don't repeat it."


class Dispatcher:
    def __init__(self, services: Services, commands_per_minute: int) -> None:
        self.services = services
        self.commands = Allowance(commands_per_minute)
        self.keystrokes = Allowance(commands_per_minute * KEYSTROKES_PER_COMMAND)
        self._closing = False
        self._in_flight: dict[int, asyncio.Event] = {}

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Work,
        campaign: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        if interaction.id in self._in_flight:  # delivered twice; a later repeat is caught by the database
            return
        done = self._in_flight[interaction.id] = asyncio.Event()
        try:
            responder = Responder(interaction, self.services, campaign, options)
            if message := await self._attempt(responder, work):
                await responder.send(notice(message))
        except DISCORD_ERRORS:
            log.exception("Could not tell user %s what went wrong", interaction.user.id)
        finally:
            del self._in_flight[interaction.id]
            done.set()

    async def _attempt(self, responder: Responder, work: Work) -> str | None:
        """Do the work. Returns what to tell the caller in private if it could not be done."""
        if self._closing:
            return CLOSING
        if not self.commands.take(responder.caller.user_id):
            return FLOOD
        try:
            try:
                await responder.require_alive()
                await work(responder)
            except DeliveredTwice as repeat:
                responder.concerns(repeat.stored.campaign)
                await show(responder, repeat.stored)
        except Expired:
            log.warning("Interaction %s had expired, so nothing was done", responder.interaction.id)
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:
            log.exception("Interaction %s failed", responder.interaction.id)
            return UNSHOWN if responder.saved else str(error) if isinstance(error, Unavailable) else BROKEN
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


class _HasDispatcher(Protocol):
    dispatcher: Dispatcher


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast(_HasDispatcher, interaction.client).dispatcher
