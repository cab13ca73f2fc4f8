"""The tables as the latest migration leaves them; a test compares the two.

Bodies are JSON in the shapes of `engine.state.codec`. Campaign and request ids are random, so an id on an
old button never comes to mean another row, not even after a restore.
"""

import json
import secrets
from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, Index, MetaData, Table, Text, UniqueConstraint, text

REVISION = "0002"
NO_SERVER = 0
"""The server of a campaign that is half imported or half deleted. Nobody can reach it."""
metadata = MetaData()
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def new_id() -> int:
    return secrets.randbits(62) + 1


def to_json(value: Any) -> str:
    return _ENCODER.encode(value)


def _campaign(primary_key: bool = False) -> Column[int]:
    parent = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", BigInteger, parent, nullable=False, primary_key=primary_key)


facts = Table("facts", metadata, Column("key", Text, primary_key=True), Column("value", Text, nullable=False))

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("gms", Text, nullable=False),
    Column("people", Text, nullable=False),
    Column("recap", Text),
    Column("places", Text),
    Column("veil", Text),
    Column("due_at", BigInteger),  # when the calendar next starts a session, or leftovers are swept
    Index("campaigns_due", "due_at"),
    UniqueConstraint("guild_id", "key", name="campaigns_by_name"),
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _campaign(),
    Index("channels_by_campaign", "campaign_id"),
)

# What replaying the ledger gives, kept so that no command has to replay it.
sheets = Table(
    "sheets",
    metadata,
    _campaign(primary_key=True),
    Column("owner", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

IS_UNDO = text("undoes IS NOT NULL")
ledger = Table(
    "ledger",
    metadata,
    _campaign(primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("session", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("undoes", BigInteger),
    Column("interaction_id", BigInteger),
    Column("body", Text, nullable=False),
    Index("ledger_by_session", "campaign_id", "session", "number"),
    Index("ledger_by_interaction", "campaign_id", "interaction_id", unique=True),
    # Partial on PostgreSQL too, by its migration. Saying so here would load that dialect in every process.
    Index("ledger_undos", "campaign_id", "number", "undoes", sqlite_where=IS_UNDO),
)

# The characters, traits and pools of each entry, so that a filtered history reads only its own page.
subjects = Table(
    "subjects",
    metadata,
    _campaign(primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("earned", BigInteger),  # for one character's pool
    sqlite_with_rowid=False,
)

# The entries that are secret and not yet revealed.
secrets_kept = Table(
    "secrets",
    metadata,
    _campaign(primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
)

# Where each result was shown, so that it can be marked if it is undone.
messages = Table(
    "messages",
    metadata,
    _campaign(primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
)

# The servers that have removed the bot.
departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("left_at", BigInteger, nullable=False),
)

requests = Table(
    "requests",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _campaign(),
    Column("interaction_id", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("asked_by", BigInteger, nullable=False),
    Column("asked_at", Text, nullable=False),
    Column("repeat_key", Text, nullable=False),
    Column("origin", BigInteger),
    Column("body", Text, nullable=False),
    Column("decided_by", BigInteger),
    Column("note", Text),
    Column("entry", BigInteger),
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Index("requests_by_status", "campaign_id", "status"),
    Index("requests_by_interaction", "campaign_id", "interaction_id"),
)
