"""One interaction: acknowledged in time, answered with the right visibility, retried when Discord fails.

A defer fixes a reply's visibility before we know whether it is a result or a refusal. So slow commands
are deferred in private, and a public result follows as a message of its own, which can also ping.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import aiohttp
import discord

from ...engine import Refusal
from ...engine.names import clean
from ..services.keeper import Caller, Keeper, Person, Unit
from ..storage.campaigns import Campaign
from .replies import Reply, Setting, edit_of, message_of

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

DEFER_AFTER = 1.5
SEND_SECONDS = 60
RETRY_PAUSES = (0.1, 0.5)
ALREADY_ACKNOWLEDGED = 40060
CONNECTION_ERRORS = (OSError, aiohttp.ClientError)
DISCORD_ERRORS = (discord.HTTPException, *CONNECTION_ERRORS)


def _role_ids(user: object) -> frozenset[int]:
    """From the payload: `Member.roles` needs the cache, which is empty just after a start."""
    return frozenset(user._roles) if isinstance(user, discord.Member) else frozenset()


def caller_of(interaction: discord.Interaction, campaign: int | None = None) -> Caller:
    channel, rights = interaction.channel, interaction.permissions
    people = [
        interaction.user,
        *(value for _, value in interaction.namespace if isinstance(value, discord.Member)),
    ]
    return Caller(
        interaction_id=interaction.id,
        at=f"{interaction.created_at:%Y-%m-%dT%H:%M:%SZ}",
        user_id=interaction.user.id,
        guild_id=interaction.guild_id or 0,
        channel_id=channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0,
        roles=_role_ids(interaction.user),
        is_admin=rights.administrator,
        manages_channels=rights.administrator or rights.manage_channels,
        campaign_id=campaign,
        seen=tuple(Person(user.id, clean(user.display_name), _role_ids(user)) for user in people),
    )


class Exchange:
    def __init__(self, interaction: discord.Interaction, keeper: Keeper, campaign: int | None = None) -> None:
        self.interaction, self.keeper = interaction, keeper
        self.caller = caller_of(interaction, campaign)
        self.setting = Setting(campaign or 0)
        self.saved = False
        self._state: Literal["new", "thinking", "answered"] = "new"
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    async def read(
        self, use_case: Callable[Concatenate[Unit, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.keeper.read(
            self.caller, lambda unit: self._noting(unit, use_case(unit, *args, **kwargs))
        )

    async def write(
        self, use_case: Callable[Concatenate[Unit, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        result = await self.keeper.write(
            self.caller, lambda unit: self._noting(unit, use_case(unit, *args, **kwargs))
        )
        self.saved = True
        return result

    def _noting(self, unit: Unit, result: T) -> T:
        if unit.loaded:
            self.concerns(unit.loaded)
        return result

    def concerns(self, campaign: Campaign) -> None:
        self.setting = Setting(campaign.id, campaign.people)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        is_command = self.interaction.message is None
        try:
            await self._acknowledge(
                lambda: self.interaction.response.defer(ephemeral=is_command, thinking=is_command)
            )
        except DISCORD_ERRORS as error:
            log.warning("Could not acknowledge interaction %s: %r", self.interaction.id, error)
        else:
            self._state = "thinking" if is_command else "answered"

    async def stop_clock(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def _acknowledge(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. "Already acknowledged" means that an earlier try did arrive."""
        result = None
        try:
            result = await _retrying(call)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
        self._state = "answered"
        return result

    async def send(self, reply: Reply) -> int | None:
        """Post a new message, and return its id if Discord told us."""
        await self.stop_clock()
        try:
            return await self._send(reply)
        except DISCORD_ERRORS:
            if reply.private or not self.interaction.channel_id:
                raise
            log.warning(
                "Interaction %s can't be answered; posting in its channel", self.interaction.id, exc_info=True
            )
            channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id)
            return (await _retrying(lambda: channel.send(**message_of(reply, self.setting)))).id

    async def _send(self, reply: Reply) -> int | None:
        interaction = self.interaction

        def message() -> dict[str, Any]:
            return {**message_of(reply, self.setting), "ephemeral": reply.private}

        if self._state == "new":
            response = await self._acknowledge(lambda: interaction.response.send_message(**message()))
            return response.message_id if response else None
        placeholder = self._state == "thinking"
        if placeholder:
            filling = reply if reply.private else Reply(content="Done.")
            filled = await _retrying(
                lambda: interaction.edit_original_response(**edit_of(filling, self.setting))
            )
            self._state = "answered"
            if reply.private:
                return filled.id
        posted: discord.WebhookMessage = await _retrying(
            lambda: interaction.followup.send(**message(), wait=True)
        )
        if placeholder:
            with suppress(*DISCORD_ERRORS):
                await interaction.delete_original_response()
        return posted.id

    async def update(self, reply: Reply) -> None:
        """Turn the clicked message into the reply."""
        await self.stop_clock()
        interaction, clicked = self.interaction, self.interaction.message
        try:
            if self._state == "new":
                await self._acknowledge(
                    lambda: interaction.response.edit_message(**edit_of(reply, self.setting))
                )
            else:
                await _retrying(lambda: interaction.edit_original_response(**edit_of(reply, self.setting)))
        except DISCORD_ERRORS:
            if not (clicked and await self.edit_elsewhere(clicked.channel.id, clicked.id, reply)):
                raise

    async def edit_elsewhere(self, channel_id: int, message_id: int, reply: Reply) -> bool:
        """Best effort: it fails if the message is gone, its thread is archived or the bot can't see it."""
        message = self.interaction.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await _retrying(lambda: message.edit(**edit_of(reply, self.setting)))
        except DISCORD_ERRORS as error:
            log.info("Could not update message %s: %r", message_id, error)
            return False
        return True

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self.stop_clock()
        if self._state != "new":  # a form must be the first response
            raise Refusal("I was too slow to open the form. Press the button again.")
        await self._acknowledge(lambda: self.interaction.response.send_modal(form))


async def _retrying(call: Callable[[], Awaitable[T]]) -> T:
    """discord.py retries what Discord answers with a 5xx, but not a connection that drops or hangs."""
    for pause in RETRY_PAUSES:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                return await call()
        except CONNECTION_ERRORS:
            await asyncio.sleep(pause)
    async with asyncio.timeout(SEND_SECONDS):
        return await call()
