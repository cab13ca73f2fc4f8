"""Who holds which tied roles, and whose are due for another look.

A player falls due in the transaction that changes their sheet, so a crash or an outage loses nothing.
"""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, text, update

from ...engine.state.codec import to_json
from .schema import NO_SERVER, campaigns, role_holders, sheets

_FALL_DUE = text(
    "INSERT INTO role_holders (campaign_id, user_id, roles, due) VALUES (:campaign, :user, '[]', 1) "
    "ON CONFLICT (campaign_id, user_id) DO UPDATE SET due = role_holders.due + 1"
)


class Holder(NamedTuple):
    user: int
    roles: frozenset[int]
    due: int


def fall_due(connection: Connection, campaign: int, users: Iterable[int]) -> None:
    if rows := [{"campaign": campaign, "user": user} for user in users if user]:
        connection.execute(_FALL_DUE, rows)


def all_fall_due(connection: Connection, campaign: int) -> None:
    players = select(sheets.c.player).where(sheets.c.campaign_id == campaign)
    holders = select(role_holders.c.user_id).where(role_holders.c.campaign_id == campaign)
    fall_due(connection, campaign, connection.scalars(players.union(holders)).all())


def due(connection: Connection, campaign: int, most: int) -> list[Holder]:
    columns = role_holders.c
    query = select(columns.user_id, columns.roles, columns.due)
    rows = connection.execute(query.where(columns.campaign_id == campaign, columns.due > 0).limit(most))
    return [Holder(user, frozenset(json.loads(roles)), count) for user, roles, count in rows]


def settle(connection: Connection, campaign: int, holders: Collection[Holder]) -> None:
    """One who has fallen due again meanwhile stays due."""
    columns = role_holders.c
    for holder in holders:
        own = update(role_holders).where(columns.campaign_id == campaign, columns.user_id == holder.user)
        connection.execute(own.values(roles=to_json(sorted(holder.roles)), due=columns.due - holder.due))


def forget(connection: Connection, campaign: int, user: int) -> None:
    columns = role_holders.c
    connection.execute(delete(role_holders).where(columns.campaign_id == campaign, columns.user_id == user))


def campaigns_with_ties(connection: Connection, guild: int | None = None) -> list[tuple[int, int]]:
    """Each with its server."""
    query = select(campaigns.c.id, campaigns.c.guild_id).where(campaigns.c.role_ties.is_not(None))
    in_reach = campaigns.c.guild_id != NO_SERVER if guild is None else campaigns.c.guild_id == guild
    return [(id, own_guild) for id, own_guild in connection.execute(query.where(in_reach))]
