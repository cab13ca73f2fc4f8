"""Where cards, results and recaps were posted. Losing one of these costs only a link or a later edit."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select, text

from ...engine.play.card import Location
from .schema import messages, requests, sessions

_KEYS = "CAST(:channel AS bigint), CAST(:message AS bigint)"
_SAVE = {
    "card": text(
        "UPDATE requests SET channel_id = :channel, message_id = :message "
        "WHERE campaign_id = :campaign AND id = :key"
    ),
    "recap": text(
        "UPDATE sessions SET recap_channel_id = :channel, recap_message_id = :message "
        "WHERE campaign_id = :campaign AND number = :key"
    ),
    "table": text(
        "UPDATE sessions SET channel_id = :channel, message_id = :message "
        "WHERE campaign_id = :campaign AND number = :key"
    ),
    # Selected from its campaign, which may have been deleted since.
    "entry": text(
        "INSERT INTO messages (campaign_id, number, channel_id, message_id) "
        f"SELECT id, CAST(:key AS bigint), {_KEYS} FROM campaigns WHERE id = :campaign ON CONFLICT DO NOTHING"
    ),
}


class Topic(NamedTuple):
    """What a message shows."""

    kind: Literal["card", "entry", "recap", "table"]
    key: int  # a card's id, an entry's number or a session's


class Posted(NamedTuple):
    campaign: int
    topic: Topic
    at: Location


def save(connection: Connection, posts: Sequence[Posted]) -> None:
    for kind, statement in _SAVE.items():
        own = [post for post in posts if post.topic.kind == kind]
        if rows := [{"campaign": post.campaign, "key": post.topic.key, **post.at._asdict()} for post in own]:
            connection.execute(statement, rows)


def of_entry(connection: Connection, campaign: int, number: int) -> Location | None:
    """Its own message, or else the card that became it."""
    own = select(messages.c.channel_id, messages.c.message_id).where(
        messages.c.campaign_id == campaign, messages.c.number == number
    )
    card = select(requests.c.channel_id, requests.c.message_id).where(
        requests.c.campaign_id == campaign, requests.c.status == "approved", requests.c.entry == number
    )
    row = connection.execute(own).first() or connection.execute(card).first()
    return Location(*row) if row and row[1] else None


def _of_session(connection: Connection, campaign: int, session: int, *columns: str) -> Location | None:
    query = select(*(sessions.c[name] for name in columns))
    row = connection.execute(
        query.where(sessions.c.campaign_id == campaign, sessions.c.number == session)
    ).first()
    return Location(*row) if row and row[1] else None


def of_recap(connection: Connection, campaign: int, session: int) -> Location | None:
    return _of_session(connection, campaign, session, "recap_channel_id", "recap_message_id")


def of_table(connection: Connection, campaign: int, session: int) -> Location | None:
    return _of_session(connection, campaign, session, "channel_id", "message_id")


def latest_channel(connection: Connection, campaign: int) -> int | None:
    query = select(messages.c.channel_id).where(messages.c.campaign_id == campaign)
    channel: int | None = connection.scalar(query.order_by(messages.c.number.desc()).limit(1))
    return channel
