"""Campaigns, their channels and their sheets."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ...engine import Sheet
from ...engine.codec import dump_sheet, load_sheet
from ...engine.names import fold
from .schema import campaigns, channels, ledger, new_id, requests, sheets, to_json


class Gms(NamedTuple):
    """`holders` are those last seen with a GM role: without a privileged intent, nobody can list them."""

    members: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    holders: tuple[int, ...] = ()


class PostedRecap(NamedTuple):
    session: int
    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    name: str
    system: str
    gms: Gms
    people: Mapping[str, str]  # display names as last seen, by user id
    recap: PostedRecap | None
    entries: int
    sheets: Mapping[int, Sheet]
    # What the current interaction has already stored, if Discord delivered it before.
    seen_entry: int | None
    seen_request: int | None


_own_entries = ledger.c.campaign_id == campaigns.c.id
_interaction = bindparam("interaction", type_=ledger.c.interaction_id.type)
# One statement, so that a reader sees one moment without a transaction.
_LOAD = select(
    campaigns.c.id,
    campaigns.c.name,
    campaigns.c.system,
    campaigns.c.gms,
    campaigns.c.people,
    campaigns.c.recap,
    select(func.max(ledger.c.number)).where(_own_entries).scalar_subquery(),
    select(ledger.c.number).where(_own_entries, ledger.c.interaction_id == _interaction).scalar_subquery(),
    select(func.min(requests.c.id))
    .where(requests.c.campaign_id == campaigns.c.id, requests.c.interaction_id == _interaction)
    .scalar_subquery(),
    sheets.c.owner,
    sheets.c.body,
).select_from(campaigns.outerjoin(sheets))
_linked = select(channels.c.campaign_id).where(channels.c.id == bindparam("channel")).scalar_subquery()
_BY_CHANNEL = _LOAD.where(campaigns.c.id == _linked, campaigns.c.guild_id == bindparam("guild"))
_BY_ID = _LOAD.where(campaigns.c.id == bindparam("id"))
_ADD_SHEET = insert(sheets)
_SAVE_SHEET = update(sheets).where(
    sheets.c.campaign_id == bindparam("campaign"), sheets.c.owner == bindparam("number")
)


@lru_cache(maxsize=256)
def _sheet(owner: int, body: str) -> Sheet:
    """Keyed by the stored text itself, so it can never be stale."""
    return load_sheet(owner, json.loads(body))


def _load(connection: Connection, by_channel: bool, keys: Mapping[str, int]) -> Campaign | None:
    rows = connection.execute(_BY_CHANNEL if by_channel else _BY_ID, keys).all()
    if not rows:
        return None
    id, name, system, gms, people, recap, entries, seen_entry, seen_request, _, _ = rows[0]
    return Campaign(
        id,
        name,
        system,
        Gms(**{part: tuple(ids) for part, ids in json.loads(gms).items()}),
        json.loads(people),
        PostedRecap(*json.loads(recap)) if recap else None,
        entries or 0,
        {owner: _sheet(owner, body) for *_, owner, body in rows if body},
        seen_entry,
        seen_request,
    )


def in_channel(
    connection: Connection, guild_id: int, channel_id: int, interaction_id: int
) -> Campaign | None:
    return _load(connection, True, {"guild": guild_id, "channel": channel_id, "interaction": interaction_id})


def by_id(connection: Connection, id: int) -> Campaign | None:
    return _load(connection, False, {"id": id, "interaction": 0})


def all_ids(connection: Connection) -> list[int]:
    return list(connection.scalars(select(campaigns.c.id).order_by(campaigns.c.key)))


def names_in(connection: Connection, guild_id: int) -> dict[str, int]:
    query = select(campaigns.c.name, campaigns.c.id).where(campaigns.c.guild_id == guild_id)
    return {name: id for name, id in connection.execute(query.order_by(campaigns.c.key))}  # noqa: C416


def create(connection: Connection, guild_id: int, name: str, system: str, gms: Gms) -> int:
    id = new_id()
    row = {
        "guild_id": guild_id,
        "key": fold(name),
        "name": name,
        "system": system,
        "gms": to_json(gms._asdict()),
    }
    connection.execute(insert(campaigns), {"id": id, "people": "{}", **row})
    return id


def set_gms(connection: Connection, id: int, gms: Gms) -> None:
    connection.execute(update(campaigns).where(campaigns.c.id == id).values(gms=to_json(gms._asdict())))


def set_people(connection: Connection, id: int, people: Mapping[str, str]) -> None:
    connection.execute(update(campaigns).where(campaigns.c.id == id).values(people=to_json(people)))


def set_recap(connection: Connection, id: int, recap: PostedRecap) -> None:
    connection.execute(update(campaigns).where(campaigns.c.id == id).values(recap=to_json(recap)))


def remove(connection: Connection, id: int) -> None:
    connection.execute(delete(campaigns).where(campaigns.c.id == id))


def channels_of(connection: Connection, id: int) -> list[int]:
    query = select(channels.c.id).where(channels.c.campaign_id == id).order_by(channels.c.id)
    return list(connection.scalars(query))


def link(connection: Connection, id: int, channel_id: int) -> None:
    connection.execute(insert(channels), {"id": channel_id, "campaign_id": id})


def unlink(connection: Connection, channel_id: int) -> None:
    connection.execute(delete(channels).where(channels.c.id == channel_id))


def save_sheets(
    connection: Connection, id: int, changed: Iterable[Sheet], stored: Mapping[int, Sheet]
) -> None:
    bodies = {sheet.owner: to_json(dump_sheet(sheet)) for sheet in changed}
    if old := [{"campaign": id, "number": n, "body": body} for n, body in bodies.items() if n in stored]:
        connection.execute(_SAVE_SHEET, old)
    if new := [
        {"campaign_id": id, "owner": n, "body": body} for n, body in bodies.items() if n not in stored
    ]:
        connection.execute(_ADD_SHEET, new)
