"""What falls due by the clock, and erasing in steps small enough to hold nobody up."""

from sqlalchemy import Connection, delete, func, insert, select

from . import campaigns as campaign_rows
from .schema import NO_SERVER, campaigns, departures, ledger, messages, requests, subjects
from .statements import change

_STEPS = (
    (subjects, "subject", 5000),
    (ledger, "number", 250),
    (messages, "number", 5000),
    (requests, "id", 250),
)


def due(connection: Connection, now: int) -> list[tuple[int, int]]:
    """Each campaign that has fallen due, with its server."""
    query = select(campaigns.c.id, campaigns.c.guild_id).where(campaigns.c.due_at <= now)
    return [(id, guild) for id, guild in connection.execute(query)]


def next_due(connection: Connection, now: int) -> int | None:
    soonest: int | None = connection.scalar(
        select(func.min(campaigns.c.due_at)).where(campaigns.c.due_at > now)
    )
    return soonest


def condemn(connection: Connection, id: int, sweep_at: int = 0) -> None:
    """Put a campaign out of everyone's reach. If erasing is interrupted, the next sweep finishes it."""
    campaign_rows.unlink(connection, *campaign_rows.channels_of(connection, id))
    campaign_rows.amend(connection, id, guild_id=NO_SERVER, key=str(id), due_at=sweep_at)


def erase_some(connection: Connection, id: int) -> bool:
    """Erase part of a condemned campaign. Returns whether more is left."""
    for table, key, step in _STEPS:
        own, column = table.c.campaign_id == id, table.c[key]
        first = select(column).where(own).order_by(column).limit(step).subquery()
        if (last := connection.scalar(select(func.max(first.c[key])))) is not None:
            change(connection, delete(table).where(own, column <= last))
            return True
    change(connection, delete(campaigns).where(campaigns.c.id == id, campaigns.c.guild_id == NO_SERVER))
    return False


def departed(connection: Connection) -> dict[int, int]:
    """When each server removed the bot."""
    return {guild: at for guild, at in connection.execute(select(departures))}  # noqa: C416


def set_departure(connection: Connection, guild_id: int, at: int | None) -> None:
    change(connection, delete(departures).where(departures.c.guild_id == guild_id))
    if at is not None:
        change(connection, insert(departures), {"guild_id": guild_id, "left_at": at})
