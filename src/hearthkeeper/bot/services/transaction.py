"""Who is calling, and the transaction that a use case runs in."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from ...engine import Dice, Entry, Game, Refusal, Table
from ...engine.basics.caching import cached_property
from ..storage import campaigns, entries
from ..storage.campaigns import Campaign, Gms
from ..storage.database import Database
from ..storage.posts import Posts
from .secrecy import Sight

P = ParamSpec("P")
T = TypeVar("T")


class Person(NamedTuple):
    id: int
    name: str
    roles: frozenset[int]


@dataclass(frozen=True, slots=True)
class Caller:
    interaction_id: int  # 0 for the calendar
    at: str
    user_id: int
    guild_id: int  # 0 in a DM
    channel_id: int  # for a thread, its parent
    roles: frozenset[int] = frozenset()
    is_admin: bool = False
    manages_channels: bool = False
    campaign_id: int | None = None  # for a button, the campaign that posted it
    seen: tuple[Person, ...] = ()  # the caller, and anyone whom the command names
    thread_id: int = 0
    in_private_thread: bool = False

    def is_among(self, gms: Gms) -> bool:
        return self.user_id in gms.members or not self.roles.isdisjoint(gms.roles) or not self.interaction_id


class Transaction:
    """One use case's view of the world. It reaches only the campaign of the caller's channel."""

    def __init__(self, services: "Services", connection: Connection, caller: Caller, writing: bool) -> None:
        self.services, self.games, self.dice = services, services.games, services.dice
        self.connection, self.caller, self._writing = connection, caller, writing
        self.openly = False  # whether what it builds is for the whole channel, and not the caller alone
        self._sights: dict[bool, Sight] = {}

    @cached_property
    def campaign_if_any(self) -> Campaign | None:
        caller = self.caller
        if not caller.guild_id:
            raise Refusal(
                "Campaigns live in a server's channels, not in DMs. Use this in your group's channel."
            )
        found = campaigns.in_channel(
            self.connection, caller.guild_id, caller.channel_id, caller.interaction_id
        )
        if found is None or caller.campaign_id not in (None, found.id):
            if sender := self._sender():
                return self._noting_people(sender)
            if found:
                raise Refusal(
                    "That belongs to another campaign. "
                    f"This channel now plays {found.name}; use the command again."
                )
        return found and self._noting_people(found)

    def _sender(self) -> Campaign | None:
        """The campaign that sends its cards to this channel, or that the calendar is acting for."""
        caller, here = self.caller, {self.caller.channel_id, self.caller.thread_id}
        ids = (
            [caller.campaign_id]
            if caller.campaign_id
            else campaigns.sending_to(self.connection, caller.guild_id, caller.thread_id or caller.channel_id)
        )
        found = campaigns.by_id(self.connection, ids[0], caller.interaction_id) if len(ids) == 1 else None
        belongs = (
            found
            and found.guild_id == caller.guild_id
            and (here & {*found.places.used} or not caller.interaction_id)
        )
        return found if belongs else None

    @property
    def campaign(self) -> Campaign:
        if self.campaign_if_any is None:
            raise Refusal(
                "There is no campaign in this channel. Start one with `/campaign create`, "
                "or bring one here with `/campaign link`."
            )
        return self.campaign_if_any

    @property
    def loaded(self) -> Campaign | None:
        """The campaign that the use case read, if it read one."""
        return vars(self).get("campaign_if_any")

    def now_holds(self, campaign: Campaign | None) -> None:
        """After a write. None reads it again."""
        self._sights.clear()
        vars(self).pop("campaign_if_any", None)
        vars(self).pop("secrets", None)
        if campaign:
            self.campaign_if_any = campaign

    @property
    def place(self) -> int:
        """The private channel or thread that the caller is in, if it is one."""
        caller, private = self.caller, self.campaign.places.private
        if caller.in_private_thread or caller.thread_id in private:
            return caller.thread_id
        return caller.channel_id if caller.channel_id in private else 0

    def sight_of(self, openly: bool) -> Sight:
        if openly not in self._sights:
            campaign, place = self.campaign, self.place
            if other := self._sights.get(not openly):
                table = other.true_table
            else:
                table = Table(
                    self.games[campaign.system],
                    campaign.sheets,
                    frozenset((*campaign.gms.members, *campaign.gms.holders)),
                )
            among_gms = bool(place) and place == campaign.places.approvals
            user, is_gm = (0, among_gms) if openly else (self.caller.user_id, self.is_gm)
            self._sights[openly] = Sight(table, campaign.veil, user, place, is_gm)
        return self._sights[openly]

    @property
    def sight(self) -> Sight:
        return self.sight_of(self.openly)

    @property
    def table(self) -> Table:
        """The table as the reader may see it. Only what decides an outcome takes `true_table`."""
        return self.sight.table

    @property
    def true_table(self) -> Table:
        return self.sight.true_table

    @cached_property
    def secrets(self) -> frozenset[int]:
        """The entries that are not yet revealed."""
        campaign = self.campaign
        return frozenset(
            entries.secret_numbers(self.connection, campaign.id) if campaign.veil.secrets else ()
        )

    def visible(self, found: Iterable[Entry]) -> Iterable[Entry]:
        return (entry for entry in found if self.sight.sees(entry, entry.id in self.secrets))

    @property
    def is_gm(self) -> bool:
        return self.caller.is_among(self.campaign.gms)

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. Ask one of those in `/campaign show`.")

    def _noting_people(self, campaign: Campaign) -> Campaign:
        """Learn names and GM roles from those in this interaction: the bot can't list a server's members."""
        gms, seen, news = campaign.gms, self.caller.seen, dict[str, Any]()
        holders = {*gms.holders} - {person.id for person in seen}
        holders |= {person.id for person in seen if not person.roles.isdisjoint(gms.roles)}
        if holders != {*gms.holders}:
            news["gms"] = gms._replace(holders=tuple(sorted(holders)))
        if any(campaign.people.get(str(person.id)) != person.name for person in seen):
            news["people"] = {**campaign.people, **{str(person.id): person.name for person in seen}}
        if news and self._writing:
            campaigns.amend(self.connection, campaign.id, **news)
        return replace(campaign, **news) if news else campaign


class Services:
    """Runs use cases: plain functions whose first argument is a Transaction."""

    def __init__(self, database: Database, games: Mapping[str, Game], dice: Dice) -> None:
        self.database, self.games, self.dice, self.posts = database, games, dice, Posts(database)
        self._turns: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._files = asyncio.Semaphore(2)

    async def read(
        self,
        caller: Caller,
        use_case: Callable[Concatenate[Transaction, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.database.read(
            lambda c: use_case(Transaction(self, c, caller, False), *args, **kwargs), caller.guild_id
        )

    async def write(
        self,
        caller: Caller,
        use_case: Callable[Concatenate[Transaction, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commits before it returns.

        A user holds one place in their server's queue, however much they send.
        """
        async with self._turns.setdefault((caller.guild_id, caller.user_id), asyncio.Lock()):
            return await self.database.write(
                caller.guild_id, lambda c: use_case(Transaction(self, c, caller, True), *args, **kwargs)
            )

    async def slowly(self, caller: Caller, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Heavy work that needs no database, such as reading a file. It takes its server's turn."""
        return await self.database.heavy(lambda _: work(*args, **kwargs), caller.guild_id)

    @asynccontextmanager
    async def holding_a_file(self, caller: Caller) -> AsyncIterator[None]:
        """An upload is downloaded only when its turn comes, so that many at once can't fill the memory."""
        async with self._turns.setdefault((caller.guild_id, 0), asyncio.Lock()), self._files:
            yield

    async def close(self) -> None:
        await self.posts.save()
        await self.database.close()
