"""Who is calling, and the transaction that a use case runs in."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from ...engine import Dice, Game, Refusal, Table
from ..storage import campaigns
from ..storage.campaigns import Campaign, Gms
from ..storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")


class Person(NamedTuple):
    id: int
    name: str
    roles: frozenset[int]


@dataclass(frozen=True, slots=True)
class Caller:
    interaction_id: int
    at: str
    user_id: int
    guild_id: int  # 0 in a DM
    channel_id: int  # for a thread, its parent
    roles: frozenset[int] = frozenset()
    is_admin: bool = False
    manages_channels: bool = False
    campaign_id: int | None = None  # for a button, the campaign that posted it
    seen: tuple[Person, ...] = ()  # the caller, and anyone whom the command names

    def is_among(self, gms: Gms) -> bool:
        return self.user_id in gms.members or not self.roles.isdisjoint(gms.roles)


class Unit:
    """One use case's view of the world. It reaches only the campaign of the caller's channel."""

    def __init__(self, keeper: "Keeper", connection: Connection, caller: Caller, writing: bool) -> None:
        self.games, self.dice = keeper.games, keeper.dice
        self.connection, self.caller, self._writing = connection, caller, writing

    @cached_property
    def maybe_campaign(self) -> Campaign | None:
        caller = self.caller
        if not caller.guild_id:
            raise Refusal(
                "Campaigns live in a server's channels, not in DMs. Use this in your group's channel."
            )
        found = campaigns.in_channel(
            self.connection, caller.guild_id, caller.channel_id, caller.interaction_id
        )
        if found and caller.campaign_id not in (None, found.id):
            raise Refusal(
                f"That belongs to another campaign. This channel now plays {found.name}; "
                "use the command again."
            )
        return found and self._noting_people(found)

    @property
    def campaign(self) -> Campaign:
        if self.maybe_campaign is None:
            raise Refusal(
                "There is no campaign in this channel. Start one with `/campaign create`, "
                "or bring one here with `/campaign link`."
            )
        return self.maybe_campaign

    @property
    def loaded(self) -> Campaign | None:
        """The campaign that the use case read, if it read one."""
        return vars(self).get("maybe_campaign")

    @property
    def table(self) -> Table:
        campaign = self.campaign
        gms = frozenset((*campaign.gms.members, *campaign.gms.holders))
        return Table(self.games[campaign.system], campaign.sheets, gms)

    @property
    def is_gm(self) -> bool:
        return self.caller.is_among(self.campaign.gms)

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. Ask one of those in `/campaign show`.")

    def _noting_people(self, campaign: Campaign) -> Campaign:
        """Learn names and GM roles from those in this interaction: the bot can't list a server's members."""
        gms, seen = campaign.gms, self.caller.seen
        holders = {*gms.holders} - {person.id for person in seen}
        holders |= {person.id for person in seen if not person.roles.isdisjoint(gms.roles)}
        gms = gms._replace(holders=tuple(sorted(holders)))
        people = {**campaign.people, **{str(person.id): person.name for person in seen}}
        if self._writing and gms != campaign.gms:
            campaigns.set_gms(self.connection, campaign.id, gms)
        if self._writing and people != campaign.people:
            campaigns.set_people(self.connection, campaign.id, people)
        return replace(campaign, gms=gms, people=people)


class Keeper:
    """Runs use cases: plain functions whose first argument is a Unit."""

    def __init__(self, database: Database, games: Mapping[str, Game], dice: Dice) -> None:
        self.database, self.games, self.dice = database, games, dice
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(
        self,
        caller: Caller,
        use_case: Callable[Concatenate[Unit, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.database.read(lambda c: use_case(Unit(self, c, caller, False), *args, **kwargs))

    async def write(
        self,
        caller: Caller,
        use_case: Callable[Concatenate[Unit, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commits before it returns. A user holds one place in the queue, however much they send."""
        async with self._turns.setdefault(caller.user_id, asyncio.Lock()):
            return await self.database.write(
                caller.guild_id, lambda c: use_case(Unit(self, c, caller, True), *args, **kwargs)
            )
