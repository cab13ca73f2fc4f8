"""What falls due by the clock, and deleting in steps small enough to hold nobody up."""

from sqlalchemy import Connection, delete, func, insert, select, tuple_

from . import campaigns as campaign_rows
from .schema import NO_SERVER, audiences, campaigns, departures, ledger, messages, requests, sheets, subjects

_ROWS_IN_A_STEP = {subjects: 5000, audiences: 5000, ledger: 250, messages: 5000, requests: 250, sheets: 250}


def due(connection: Connection, now: int) -> list[tuple[int, int]]:
    """Each campaign that has fallen due, with its server."""
    query = select(campaigns.c.id, campaigns.c.guild_id).where(campaigns.c.due_at <= now)
    return [(id, guild) for id, guild in connection.execute(query)]


def next_due(connection: Connection, now: int) -> int | None:
    query = select(func.min(campaigns.c.due_at)).where(campaigns.c.due_at > now)
    soonest: int | None = connection.scalar(query)
    return soonest


def mark_for_deletion(connection: Connection, id: int) -> None:
    """Put a campaign out of everyone's reach. If deleting is interrupted, the next sweep finishes it."""
    campaign_rows.unlink(connection, *campaign_rows.channels_of(connection, id))
    campaign_rows.amend(connection, id, guild_id=NO_SERVER, key=str(id), due_at=0)


def delete_some(connection: Connection, id: int) -> bool:
    """Delete part of a campaign that is out of reach. Returns whether more is left."""
    for table, step in _ROWS_IN_A_STEP.items():
        some = select(*table.primary_key).where(table.c.campaign_id == id).limit(step)
        if connection.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount:
            return True
    connection.execute(delete(campaigns).where(campaigns.c.id == id, campaigns.c.guild_id == NO_SERVER))
    return False


def departed(connection: Connection) -> dict[int, int]:
    """When each server removed the bot."""
    return dict(connection.execute(select(departures.c.guild_id, departures.c.left_at)).all())


def set_departure(connection: Connection, guild_id: int, at: int | None) -> None:
    connection.execute(delete(departures).where(departures.c.guild_id == guild_id))
    if at is not None:
        connection.execute(insert(departures), {"guild_id": guild_id, "left_at": at})
