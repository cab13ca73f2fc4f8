"""The table that a card was asked at, each table's own message, and Discord roles that follow the sheets."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("requests", sa.Column("at_table", sa.BigInteger))
    op.add_column("campaigns", sa.Column("role_ties", sa.Text))
    for name in ("place_id", "message_id"):
        op.add_column("sessions", sa.Column(name, sa.BigInteger))
    op.execute("ALTER TABLE sessions DROP COLUMN roster")
    parent = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "role_holders",
        sa.Column("campaign_id", sa.BigInteger, parent, nullable=False, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("roles", sa.Text, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
