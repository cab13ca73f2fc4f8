"""Sheets that can be found by name, sessions and people as rows, and an index that knows its readers.

What is derived from the ledger is left empty here. `storage.rebuild` fills it, in the same transaction.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _campaign() -> sa.Column[int]:
    parent = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.BigInteger, parent, nullable=False, primary_key=True)


def upgrade() -> None:
    for name in ("name", "words", "status", "taught"):
        op.add_column("sheets", sa.Column(name, sa.Text))
    op.add_column("sheets", sa.Column("player", sa.BigInteger))
    op.create_index("sheets_by_name", "sheets", ["campaign_id", "name"])
    op.create_index("sheets_by_player", "sheets", ["campaign_id", "player"])
    op.create_index("sheets_by_status", "sheets", ["campaign_id", "status", "words", "owner"])
    teaches = sa.text("taught IS NOT NULL")
    op.create_index(
        "sheets_that_teach",
        "sheets",
        ["campaign_id", "owner"],
        sqlite_where=teaches,
        postgresql_where=teaches,
    )
    op.add_column("requests", sa.Column("audience", sa.Text))
    op.add_column("requests", sa.Column("spends", sa.Text))
    op.drop_table("secrets")
    op.create_table("audiences", _campaign(), _key("number"), sa.Column("body", sa.Text, nullable=False))
    op.drop_table("subjects")
    op.create_table(
        "subjects",
        _campaign(),
        sa.Column("reader", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        _key("number"),
        sqlite_with_rowid=False,
    )
    _move_people_and_recaps_to_rows()


def _move_people_and_recaps_to_rows() -> None:
    people = op.create_table(
        "people", _campaign(), _key("user_id"), sa.Column("name", sa.Text, nullable=False)
    )
    sessions = op.create_table(
        "sessions",
        _campaign(),
        _key("number"),
        *(sa.Column(name, sa.Text) for name in ("title", "started", "ended", "roster")),
        *(
            sa.Column(name, sa.BigInteger)
            for name in ("channel_id", "gm_id", "recap_channel_id", "recap_message_id")
        ),
    )
    connection = op.get_bind()
    for id, names, recap in connection.execute(sa.text("SELECT id, people, recap FROM campaigns")).all():
        for user, name in json.loads(names).items():
            connection.execute(people.insert(), {"campaign_id": id, "user_id": int(user), "name": name})
        if recap:
            number, channel, message = json.loads(recap)
            posted = {"recap_channel_id": channel, "recap_message_id": message}
            connection.execute(sessions.insert(), {"campaign_id": id, "number": number, **posted})
    # In place, which SQLite can do from 3.35. Rebuilding the table would break the ledger's triggers.
    for column in ("people", "recap", "veil"):
        op.execute(f"ALTER TABLE campaigns DROP COLUMN {column}")
