"""Campaigns, their channels, and the names of their people."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ...engine.basics.names import fold
from ...engine.state.codec import to_json
from .schema import NO_SERVER, campaigns, channels, ledger, new_id, people, requests


class Gms(NamedTuple):
    """`holders` are those last seen with a GM role: without a privileged intent, nobody can list them."""

    members: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    holders: tuple[int, ...] = ()
    leads: tuple[int, ...] = ()  # the founder, and whom they add. They need not be GMs.
    lead_roles: tuple[int, ...] = ()

    def with_leads(self) -> "Gms":
        """A campaign from before 1.2.0 has no founder on record, and its first GM stands in."""
        return self if self.leads or self.lead_roles else self._replace(leads=self.members[:1])

    @property
    def people(self) -> frozenset[int]:
        return frozenset((*self.members, *self.holders))


class Places(NamedTuple):
    """Where things go. 0 is wherever they were asked."""

    approvals: int = 0
    log: int = 0
    private: tuple[int, ...] = ()  # linked channels, and the approvals channel if a GM has said so
    used: tuple[int, ...] = ()  # every channel that cards have been sent to, where their buttons work
    gms_only: int = 0  # the approvals channel, if a GM has said that it is private


class Tie(NamedTuple):
    """A Discord role that follows a condition.

    It is kept out of the ledger, so that neither an undo nor an imported file can tie a role.
    """

    role: int
    condition: str
    is_blocked: bool = False  # the bot could not give or take it
    was_explained: bool = False  # and has said so


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    guild_id: int
    name: str
    system: str
    gms: Gms
    places: Places
    due_at: int | None
    role_ties: tuple[Tie, ...]
    entries: int
    # About the interaction that it was loaded for:
    seen_entry: int | None  # what that has already stored, if Discord delivered it before
    seen_request: int | None
    callers_name: str | None  # as stored


_own_entries = ledger.c.campaign_id == campaigns.c.id
_interaction = bindparam("interaction", type_=ledger.c.interaction_id.type)
_LOAD = select(
    *(
        campaigns.c[name]
        for name in ("id", "guild_id", "name", "system", "gms", "places", "due_at", "role_ties")
    ),
    select(func.max(ledger.c.number)).where(_own_entries).scalar_subquery(),
    select(ledger.c.number).where(_own_entries, ledger.c.interaction_id == _interaction).scalar_subquery(),
    select(func.min(requests.c.id))
    .where(requests.c.campaign_id == campaigns.c.id, requests.c.interaction_id == _interaction)
    .scalar_subquery(),
    select(people.c.name)
    .where(people.c.campaign_id == campaigns.c.id, people.c.user_id == bindparam("user"))
    .scalar_subquery(),
)
_linked = (
    select(channels.c.campaign_id).where(channels.c.id == bindparam(place)).scalar_subquery()
    for place in ("thread", "channel")
)
_BY_CHANNEL = _LOAD.where(
    campaigns.c.id == func.coalesce(*_linked), campaigns.c.guild_id == bindparam("guild")
)
_BY_ID = _LOAD.where(campaigns.c.id == bindparam("id"))
_NAMES = select(people.c.user_id, people.c.name).where(
    people.c.campaign_id == bindparam("campaign"), people.c.user_id.in_(bindparam("users", expanding=True))
)


def _gms(stored: str) -> Gms:
    return Gms(**{part: tuple(ids) for part, ids in json.loads(stored).items()})


def _places(stored: str | None) -> Places:
    if not stored:
        return Places()
    places = json.loads(stored)
    approvals = places["approvals"]
    # Before 1.2.0, any private approvals channel counted as the GMs' own.
    gms_only = places.get("gms_only", approvals if approvals in places["private"] else 0)
    return Places(approvals, places["log"], tuple(places["private"]), tuple(places["used"]), gms_only)


def _campaign(row: Sequence[Any] | None) -> Campaign | None:
    if row is None:
        return None
    id, guild, name, system, gms, places, due_at, role_ties, entries, *about_the_caller = row
    ties = tuple(Tie(*tie) for tie in json.loads(role_ties)) if role_ties else ()
    return Campaign(
        id, guild, name, system, _gms(gms), _places(places), due_at, ties, entries or 0, *about_the_caller
    )


def in_channel(
    connection: Connection, guild: int, channel: int, thread: int = 0, interaction: int = 0, user: int = 0
) -> Campaign | None:
    """A thread follows its channel, unless it is linked by itself, as a forum's post is."""
    keys = {"guild": guild, "channel": channel, "thread": thread, "interaction": interaction, "user": user}
    return _campaign(connection.execute(_BY_CHANNEL, keys).first())


def by_id(connection: Connection, id: int, interaction: int = 0, user: int = 0) -> Campaign | None:
    return _campaign(connection.execute(_BY_ID, {"id": id, "interaction": interaction, "user": user}).first())


def all_ids(connection: Connection) -> list[int]:
    query = select(campaigns.c.id).where(campaigns.c.guild_id != NO_SERVER)
    return list(connection.scalars(query.order_by(campaigns.c.key)))


class Listed(NamedTuple):
    id: int
    name: str
    gms: Gms
    places: Places


def in_server(connection: Connection, guild_id: int) -> list[Listed]:
    query = select(campaigns.c.id, campaigns.c.name, campaigns.c.gms, campaigns.c.places)
    rows = connection.execute(query.where(campaigns.c.guild_id == guild_id).order_by(campaigns.c.key))
    return [Listed(id, name, _gms(gms), _places(places)) for id, name, gms, places in rows]


def create(connection: Connection, guild_id: int, name: str, system: str, gms: Gms) -> int:
    id = new_id()
    key = str(id) if guild_id == NO_SERVER else fold(name)
    row = {"id": id, "guild_id": guild_id, "key": key, "name": name, "system": system}
    connection.execute(insert(campaigns), {**row, "gms": to_json(gms._asdict())})
    return id


def amend(connection: Connection, /, id: int, **values: Any) -> None:
    for name, value in values.items():
        if isinstance(value, Gms | Places):
            values[name] = to_json(value._asdict())
        elif name == "role_ties":
            values[name] = to_json(value) if value else None
    connection.execute(update(campaigns).where(campaigns.c.id == id), values)


def channels_of(connection: Connection, id: int) -> list[int]:
    query = select(channels.c.id).where(channels.c.campaign_id == id).order_by(channels.c.id)
    return list(connection.scalars(query))


def link(connection: Connection, id: int, channel_id: int) -> None:
    connection.execute(insert(channels), {"id": channel_id, "campaign_id": id})


def unlink(connection: Connection, *channel_ids: int) -> None:
    connection.execute(delete(channels).where(channels.c.id.in_(channel_ids)))


def names_of(connection: Connection, id: int, users: Collection[int]) -> dict[int, str]:
    rows = connection.execute(_NAMES, {"campaign": id, "users": list(users)})
    return dict(rows.all())


def set_names(connection: Connection, id: int, names: Mapping[int, str | None]) -> None:
    """None forgets a name."""
    connection.execute(delete(people).where(people.c.campaign_id == id, people.c.user_id.in_(names)))
    if rows := [{"campaign_id": id, "user_id": user, "name": name} for user, name in names.items() if name]:
        connection.execute(insert(people), rows)
