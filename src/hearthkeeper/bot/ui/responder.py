"""One interaction: acknowledged in time, answered with the right visibility, retried when Discord fails.

A defer fixes a reply's visibility before we know whether it is a result or a refusal. So slow commands
are deferred in private, and a public result follows as a message of its own, which can also ping.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, TypeVar

import discord

from ...engine import Refusal
from ...engine.basics.names import clean
from ..services.transaction import Caller, Person, Services
from .replies import Reply, edit_of, has_files, message_of
from .speaker import DISCORD_ERRORS, Speaker, retrying

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER = 2.0  # of 3 s. A deferred answer costs four requests, so a burst should seldom need one
ALREADY_ACKNOWLEDGED = 40060
EXPIRED = 10062


class Expired(Exception):
    """Discord has already told the caller that this failed, and they may well repeat it."""


def _role_ids(user: object) -> frozenset[int]:
    """From the payload: `Member.roles` needs the cache, which is empty just after a start.

    No public attribute has these, so pyproject.toml pins discord.py's minor version.
    """
    return frozenset(user._roles) if isinstance(user, discord.Member) else frozenset()


def caller_of(
    interaction: discord.Interaction, campaign: int | None = None, options: Mapping[str, Any] | None = None
) -> Caller:
    channel, rights, user = interaction.channel, interaction.permissions, interaction.user
    people = [user, *(value for value in (options or {}).values() if isinstance(value, discord.Member))]
    seen = tuple(Person(person.id, clean(person.display_name), _role_ids(person)) for person in people)
    thread, is_admin = channel if isinstance(channel, discord.Thread) else None, rights.administrator
    return Caller(
        interaction_id=interaction.id,
        at=interaction.created_at.isoformat()[:19] + "Z",
        user_id=user.id,
        guild_id=interaction.guild_id or 0,
        channel_id=thread.parent_id if thread else interaction.channel_id or 0,
        roles=seen[0].roles,
        is_admin=is_admin,
        manages_channels=is_admin or rights.manage_channels,
        campaign_id=campaign,
        seen=seen,
        thread_id=thread.id if thread else 0,
        in_private_thread=bool(thread and thread.is_private()),
    )


class Responder(Speaker):
    def __init__(
        self,
        interaction: discord.Interaction,
        services: Services,
        campaign: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(interaction.client, services, caller_of(interaction, campaign, options))
        self.interaction, self.options = interaction, dict(options or {})
        self._state: Literal["new", "thinking", "answered", "expired"] = "new"
        self._in_a_crowd = False
        self._deferring: asyncio.Task[None] | None = None
        self._time_left = DEFER_AFTER - max(
            0, (discord.utils.utcnow() - interaction.created_at).total_seconds()
        )
        self._timer = asyncio.get_running_loop().call_later(max(0, self._time_left), self._start_deferring)

    @property
    def from_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    async def require_alive(self) -> None:
        """One that arrives late is acknowledged before any work.

        Only Discord knows if it is too late: clocks differ.
        """
        if self._time_left <= 0:
            await self.defer()
        self.require_audience()

    def require_audience(self) -> None:
        if self._state == "expired":
            raise Expired

    def _start_deferring(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        is_command = self.interaction.message is None
        try:
            with self.services.database.right_of_way.taken() as self._in_a_crowd:
                await self._acknowledge(
                    lambda: self.interaction.response.defer(ephemeral=is_command, thinking=is_command)
                )
        except DISCORD_ERRORS as error:
            log.warning("Could not acknowledge interaction %s: %r", self.interaction.id, error)
            if getattr(error, "code", None) == EXPIRED:
                self._state = "expired"
        else:
            self._state = "thinking" if is_command else "answered"

    async def defer(self) -> None:
        if self._state == "new":
            self._start_deferring()
        await self.stop_clock()

    async def stop_clock(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def _ready_for(self, reply: Reply) -> None:
        """An upload can take longer than Discord waits for a first response."""
        await (self.defer() if has_files(reply) else self.stop_clock())

    async def _acknowledge(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. "Already acknowledged" means that an earlier try did arrive."""
        result = None
        try:
            result = await retrying(call)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
        self._state = "answered"
        return result

    async def send(self, reply: Reply) -> int | None:
        """Post a new message, and return its id if Discord told us.

        A private one never falls back to the channel.
        """
        await self._ready_for(reply)
        try:
            return await self._send(reply)
        except DISCORD_ERRORS:
            if reply.private or not self.here:
                raise
            log.warning(
                "Interaction %s can't be answered; posting in its channel", self.interaction.id, exc_info=True
            )
            if posted := await self.post(self.here, reply):
                return posted
            raise

    async def _send(self, reply: Reply) -> int | None:
        interaction = self.interaction

        def message() -> dict[str, Any]:
            return {**message_of(reply, self.context), "ephemeral": reply.private}

        if self._state == "new":
            response = await self._acknowledge(lambda: interaction.response.send_message(**message()))
            return response.message_id if response else None
        await self.services.database.right_of_way.give()
        placeholder = self._state == "thinking"
        if placeholder:
            filling = reply if reply.private else Reply(content="Done.")
            filled = await retrying(
                lambda: interaction.edit_original_response(**edit_of(filling, self.context))
            )
            self._state = "answered"
            if reply.private:
                return filled.id
        posted: discord.WebhookMessage = await retrying(
            lambda: interaction.followup.send(**message(), wait=True)
        )
        if placeholder and not self._in_a_crowd:  # others' results come before tidying a private "Done."
            with suppress(*DISCORD_ERRORS):
                await interaction.delete_original_response()
        return posted.id

    async def update(self, reply: Reply) -> None:
        """Turn the clicked message into the reply."""
        await self._ready_for(reply)
        interaction, clicked = self.interaction, self.interaction.message
        try:
            if self._state == "new":
                await self._acknowledge(
                    lambda: interaction.response.edit_message(**edit_of(reply, self.context))
                )
            else:
                await retrying(lambda: interaction.edit_original_response(**edit_of(reply, self.context)))
        except DISCORD_ERRORS:
            if not (clicked and await self.edit_elsewhere(clicked.channel.id, clicked.id, reply)):
                raise

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self.stop_clock()
        if self._state != "new":  # a form must be the first response
            raise Refusal("I was too slow to open the form. Press the button again.")
        await self._acknowledge(lambda: self.interaction.response.send_modal(form))
