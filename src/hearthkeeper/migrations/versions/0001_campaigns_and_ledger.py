"""Campaigns, sheets, requests and the ledger."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _number(name: str, nullable: bool = False, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=nullable, primary_key=key, autoincrement=False)


def _text(name: str, nullable: bool = False, key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=nullable, primary_key=key)


def _campaign(key: bool = False) -> sa.Column[int]:
    parent = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.BigInteger, parent, nullable=False, primary_key=key)


def upgrade() -> None:
    op.create_table("facts", _text("key", key=True), _text("value"))
    op.create_table(
        "campaigns",
        _number("id", key=True),
        _number("guild_id"),
        _text("key"),
        _text("name"),
        _text("system"),
        _text("gms"),
        _text("people"),
        _text("recap", nullable=True),
        sa.UniqueConstraint("guild_id", "key", name="campaigns_by_name"),
    )
    op.create_table("channels", _number("id", key=True), _campaign())
    op.create_index("channels_by_campaign", "channels", ["campaign_id"])
    op.create_table("sheets", _campaign(key=True), _number("owner", key=True), _text("body"))
    op.create_table(
        "ledger",
        _campaign(key=True),
        _number("number", key=True),
        _number("session"),
        _text("kind"),
        _number("undoes", nullable=True),
        _number("interaction_id", nullable=True),
        _text("body"),
    )
    op.create_index("ledger_by_session", "ledger", ["campaign_id", "session", "number"])
    op.create_index("ledger_by_interaction", "ledger", ["campaign_id", "interaction_id"], unique=True)
    undo = sa.text("undoes IS NOT NULL")
    op.create_index(
        "ledger_undos",
        "ledger",
        ["campaign_id", "number", "undoes"],
        sqlite_where=undo,
        postgresql_where=undo,
    )
    op.create_table(
        "subjects",
        _campaign(key=True),
        _text("subject", key=True),
        _number("number", key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "requests",
        _number("id", key=True),
        _campaign(),
        _number("interaction_id"),
        _text("status"),
        _number("asked_by"),
        _text("asked_at"),
        _text("repeat_key"),
        _number("origin", nullable=True),
        _text("body"),
        _number("decided_by", nullable=True),
        _text("note", nullable=True),
        _number("entry", nullable=True),
        _number("channel_id", nullable=True),
        _number("message_id", nullable=True),
    )
    op.create_index("requests_by_status", "requests", ["campaign_id", "status"])
    op.create_index("requests_by_interaction", "requests", ["campaign_id", "interaction_id"])
    _make_ledger_append_only()


def _make_ledger_append_only() -> None:
    """No entry is ever updated, and one is deleted only along with its whole campaign."""
    campaign_stays = "EXISTS (SELECT 1 FROM campaigns WHERE id = OLD.campaign_id)"
    if op.get_bind().dialect.name == "sqlite":
        refuse = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
        op.execute(f"CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger {refuse}")
        op.execute(f"CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger WHEN {campaign_stays} {refuse}")
        return
    op.execute(
        "CREATE FUNCTION ledger_guard() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF TG_OP = 'UPDATE' OR {campaign_stays} THEN RAISE 'the ledger is append-only'; END IF; "
        "RETURN OLD; END $$"
    )
    op.execute(
        "CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE ON ledger "
        "FOR EACH ROW EXECUTE FUNCTION ledger_guard()"
    )
