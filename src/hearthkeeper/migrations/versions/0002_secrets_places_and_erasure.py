"""Secrets, where cards go, the calendar, earned totals, and the two ways that data is erased."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _number(name: str, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, primary_key=key, autoincrement=False)


def _campaign() -> sa.Column[int]:
    parent = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.BigInteger, parent, nullable=False, primary_key=True)


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("places", sa.Text))
    op.add_column("campaigns", sa.Column("veil", sa.Text))
    op.add_column("campaigns", sa.Column("due_at", sa.BigInteger))
    op.create_index("campaigns_due", "campaigns", ["due_at"])
    op.add_column("subjects", sa.Column("earned", sa.BigInteger))
    op.create_table("secrets", _campaign(), _number("number", key=True))
    op.create_table(
        "messages", _campaign(), _number("number", key=True), _number("channel_id"), _number("message_id")
    )
    op.create_table("departures", _number("guild_id", key=True), _number("left_at"))
    _loosen_the_ledger_guard()


def _loosen_the_ledger_guard() -> None:
    """An entry is updated only while a person is being erased, and deleted only once its campaign
    is condemned."""
    in_use = "EXISTS (SELECT 1 FROM campaigns WHERE id = OLD.campaign_id AND guild_id <> 0)"
    not_erasing = "NOT EXISTS (SELECT 1 FROM facts WHERE key = 'erasing:' || OLD.campaign_id)"
    if op.get_bind().dialect.name == "sqlite":
        refuse = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
        op.execute("DROP TRIGGER ledger_no_update")
        op.execute("DROP TRIGGER ledger_no_delete")
        op.execute(f"CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger WHEN {not_erasing} {refuse}")
        op.execute(f"CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger WHEN {in_use} {refuse}")
        return
    op.execute(
        "CREATE OR REPLACE FUNCTION ledger_guard() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF (TG_OP = 'UPDATE' AND {not_erasing}) OR (TG_OP = 'DELETE' AND {in_use}) "
        "THEN RAISE 'the ledger is append-only'; END IF; "
        "IF TG_OP = 'UPDATE' THEN RETURN NEW; END IF; RETURN OLD; END $$"
    )
