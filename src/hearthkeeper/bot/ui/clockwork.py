"""What happens by the clock: sessions on the calendar, and erasing what is due to go."""

import asyncio
import logging
from functools import partial

import discord

from ..services import archives, sessions
from ..services.transaction import Caller, Person, Services
from ..storage import campaigns, upkeep
from ..storage.schema import NO_SERVER
from .flows import show_session_start
from .speaker import Speaker

log = logging.getLogger(__name__)

HOUR, DAY = 3600, 86400
_AFTER_A_FAULT = 60


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Clockwork:
    """Everything due is kept in the database, so a restart loses nothing. No span is under an hour, so
    looking hourly is in time for whatever is set meanwhile."""

    def __init__(self, client: discord.AutoShardedClient, services: Services, erase_after_days: int) -> None:
        self._client, self._services, self._database = client, services, services.database
        self._grace = erase_after_days * DAY
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self, delay: float = 0) -> None:
        def wake() -> None:
            self._task = asyncio.create_task(self._tick())

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(delay, wake)

    async def stop(self) -> None:
        if self._task:
            await self._task
        if self._timer:
            self._timer.cancel()

    async def note_departure(self, guild_id: int, left: bool) -> None:
        await self._database.write(
            guild_id, partial(upkeep.set_departure, guild_id=guild_id, at=_now() if left else None)
        )

    def _is_ours(self, guild_id: int) -> bool:
        ids, shards = self._client.shard_ids, self._client.shard_count or 1
        return not ids or (guild_id >> 22) % shards in ids

    async def _tick(self) -> None:
        delay = _AFTER_A_FAULT
        try:
            departed = await self._erase_departed()
            for id, guild in await self._database.read(partial(upkeep.due, now=_now())):
                if guild == NO_SERVER:
                    await archives.erase(self._database, id)
                elif self._is_ours(guild) and guild not in departed:
                    await self._start_session(id, guild)
            due = await self._database.read(partial(upkeep.next_due, now=_now()))
            delay = max(1, min(HOUR, (due or _now() + HOUR) - _now()))
        except Exception:
            log.exception("Could not do what is due")
        self.start(delay)

    async def _start_session(self, campaign: int, guild: int) -> None:
        me, at = self._client.user, discord.utils.utcnow().isoformat()[:19] + "Z"
        assert me  # the client is ready
        caller = Caller(
            0, at, me.id, guild, 0, campaign_id=campaign, seen=(Person(me.id, "the calendar", frozenset()),)
        )
        speaker = Speaker(self._client, self._services, caller)
        try:
            if started := await speaker.write(sessions.start_if_due):
                left_open, result, speaker.here = started
                await show_session_start(speaker, left_open, result)
        except Exception:  # one campaign's fault must not stop the others' calendars
            log.exception("Could not start a session in campaign %s", campaign)

    async def _erase_departed(self) -> set[int]:
        """A server that is back, even if it came back while the bot was down, keeps everything."""
        departed = await self._database.read(upkeep.departed)
        for guild, left_at in list(departed.items()):
            if not self._is_ours(guild):
                continue
            if self._client.get_guild(guild) is None:
                if not self._grace or left_at + self._grace > _now():
                    continue
                for id in (await self._database.read(partial(campaigns.names_in, guild_id=guild))).values():
                    await self._database.write(guild, partial(upkeep.condemn, id=id))
                log.info("Erasing the data of server %s, which removed the bot", guild)
            await self.note_departure(guild, left=False)
            del departed[guild]
        return set(departed)
