"""Running use cases, which are async functions whose first argument is a Transaction."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from ...engine import Dice, Game
from ..storage import campaigns, posts
from ..storage.database import BUSY, Database, Overtaken, Unavailable
from ..storage.posts import Posted
from ..storage.schema import NO_SERVER
from .caller import Caller
from .transaction import RepeatableDice, Transaction

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Transaction, P], Awaitable[T]]

_TRIES = 3
_ARCHIVES_AT_ONCE = 2  # the largest takes a minute, which should not hold up every other


class Services:
    def __init__(self, database: Database, games: Mapping[str, Game], dice: Dice) -> None:
        self.database = database
        self.games = games
        self.dice = dice
        self._locks: WeakValueDictionary[tuple[int, int | str], asyncio.Lock] = WeakValueDictionary()
        self._files = asyncio.Lock()
        self._archives = asyncio.Semaphore(_ARCHIVES_AT_ONCE)
        self._unsaved_posts: list[Posted] = []

    def _lock(self, guild_id: int, what: int | str) -> asyncio.Lock:
        return self._locks.setdefault((guild_id, what), asyncio.Lock())

    async def _run(self, caller: Caller, use_case: Callable[[Transaction], Awaitable[T]], writing: bool) -> T:
        dice = RepeatableDice(self.dice)
        for _ in range(_TRIES):
            with suppress(Overtaken):
                async with Transaction(self.database, self.games, dice, caller, writing) as tx:
                    await tx.begin()
                    result = await use_case(tx)
                    await tx.commit()
                    return result
        raise Unavailable(BUSY)

    async def read(self, caller: Caller, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(caller, lambda tx: use_case(tx, *args, **kwargs), writing=False)

    async def write(self, caller: Caller, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Commits before it returns.

        A user holds one place in their server's queue, and a server one in the database's.
        """
        async with self._lock(caller.guild_id, caller.user_id), self._lock(caller.guild_id, "writing"):
            return await self._run(caller, lambda tx: use_case(tx, *args, **kwargs), writing=True)

    @asynccontextmanager
    async def turn_for_a_file(self, caller: Caller) -> AsyncIterator[None]:
        """Sheets and rules go one at a time: two busy threads finish no sooner, and slow every command."""
        async with self._lock(caller.guild_id, "file"), self._files:
            yield

    @asynccontextmanager
    async def turn_for_an_archive(self, caller: Caller) -> AsyncIterator[None]:
        """Whole campaigns go a few at a time, so that many at once can't fill the memory."""
        async with self._lock(caller.guild_id, "archive"), self._archives:
            yield

    async def names_of(self, campaign: int, users: Collection[int]) -> dict[int, str]:
        return await self.database.read(partial(campaigns.names_of, id=campaign, users=users))

    async def remember_posts(self, posted: Sequence[Posted]) -> None:
        """Those that come in while one save waits its turn are saved together by the next."""
        self._unsaved_posts.extend(posted)
        async with self._lock(NO_SERVER, "posts"):
            batch = self._unsaved_posts
            self._unsaved_posts = []
            if not batch:
                return
            try:
                await self.database.write(NO_SERVER, partial(posts.save, posts=batch))
            except Unavailable as error:
                log.warning("Could not note where messages were posted: %s", error)
