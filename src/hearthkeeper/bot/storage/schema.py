"""The tables as the latest migration leaves them; a test compares the two.

Bodies are JSON in the shapes of `engine.state.codec`. Campaign and request ids are random, so an id on an
old button never comes to mean another row, not even after a restore.
"""

import secrets

from sqlalchemy import BigInteger, Column, ForeignKey, Index, MetaData, Table, Text, UniqueConstraint, text

REVISION = "0005"
NO_SERVER = 0
"""The server of a campaign that is half imported or half deleted. Nobody can reach it."""
metadata = MetaData()


def new_id() -> int:
    return secrets.randbits(62) + 1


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
    Column("places", Text),
    Column("due_at", BigInteger),  # when the calendar next starts a session, or leftovers are swept
    Column("role_ties", Text),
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

# Display names as last seen, since the bot can't list a server's members.
people = Table(
    "people",
    metadata,
    _campaign(primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
)

# What replaying the ledger gives, kept so that no command has to replay it. The columns after `body` are
# read off it, so that a command can find just the sheets that it needs.
sheets = Table(
    "sheets",
    metadata,
    _campaign(primary_key=True),
    Column("owner", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    Column("name", Text),  # folded
    Column("words", Text),  # the name and each word of it, loosely spelled and between spaces
    Column("player", BigInteger),
    Column("status", Text),  # active, hidden or retired; null for the campaign's own, or a removed one
    Column("taught", Text),  # its traits that the game doesn't list, which others may then name
    Index("sheets_by_name", "campaign_id", "name"),
    Index("sheets_by_player", "campaign_id", "player"),
    Index("sheets_by_status", "campaign_id", "status", "words", "owner"),
    Index("sheets_that_teach", "campaign_id", "owner", sqlite_where=text("taught IS NOT NULL")),
)

sessions = Table(
    "sessions",
    metadata,
    _campaign(primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("title", Text),
    Column("started", Text),
    Column("ended", Text),
    Column("channel_id", BigInteger),  # where it was started
    Column("gm_id", BigInteger),  # and by whom
    Column("place_id", BigInteger),  # only for one of many tables: its channel if that is private, or else 0
    Column("message_id", BigInteger),  # with its roster, Join and Leave
    Column("recap_channel_id", BigInteger),
    Column("recap_message_id", BigInteger),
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

# What each entry is about and who may see that, so that any reader's history reads only its own page.
subjects = Table(
    "subjects",
    metadata,
    _campaign(primary_key=True),
    Column("reader", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

# Each entry that is not simply public, or that a reveal must go over again, with who may see it now.
audiences = Table(
    "audiences",
    metadata,
    _campaign(primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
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
    Column("audience", Text),  # this and the next two are read off the body, for listing the open ones
    Column("spends", Text),
    Column("at_table", BigInteger),
    Index("requests_by_status", "campaign_id", "status"),
    Index("requests_by_interaction", "campaign_id", "interaction_id"),
)

# The tied roles that the bot has given each player. `due` counts the changes that it has yet to look at.
role_holders = Table(
    "role_holders",
    metadata,
    _campaign(primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("roles", Text, nullable=False),
    Column("due", BigInteger, nullable=False),
)

# What someone has picked or typed in a panel, and not yet sent.
drafts = Table(
    "drafts",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _campaign(),
    Column("user_id", BigInteger, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("drafts_by_age", "campaign_id", "made_at"),
)
