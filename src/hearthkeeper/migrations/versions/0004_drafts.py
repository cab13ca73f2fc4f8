"""Drafts: what someone has picked or typed in a panel, and not yet sent."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    parent = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "drafts",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("campaign_id", sa.BigInteger, parent, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("user_id", "made_at")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "body")),
    )
    op.create_index("drafts_by_age", "drafts", ["campaign_id", "made_at"])
