"""The baseline: discord.py, a row read and a row committed through SQLAlchemy and aiosqlite, and a reply."""

import asyncio
import os

import discord
from discord import app_commands
from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, event, insert, select
from sqlalchemy.ext.asyncio import create_async_engine

DEFER_AFTER = 2.0  # of the 3 s that Discord waits
# Behind this many writers a command defers at once, since thousands of defers can't be sent in one second.
LONG_QUEUE = 100

metadata = MetaData()
awards = Table(
    "awards",
    metadata,
    Column("guild", Integer, primary_key=True),
    Column("character", Text, primary_key=True),
    Column("total", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
LATEST_TOTAL = (
    select(awards.c.total)
    .where(awards.c.guild == bindparam("guild"), awards.c.character == bindparam("character"))
    .order_by(awards.c.total.desc())
    .limit(1)
)
ADD_AWARD = insert(awards)

engine = create_async_engine("sqlite+aiosqlite:///bare.db", pool_reset_on_return=None)
writer = asyncio.Lock()
queue = set()


@event.listens_for(engine.sync_engine, "connect")
def set_pragmas(connection, _):
    connection.isolation_level = None  # stops the driver from beginning transactions by itself
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.close()


@event.listens_for(engine.sync_engine, "begin")
def begin_immediately(connection):
    connection.exec_driver_sql("BEGIN IMMEDIATE")


class Client(discord.Client):
    async def setup_hook(self):
        async with engine.begin() as connection:
            await connection.run_sync(metadata.create_all)


client = Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


async def save_award(guild, character, amount):
    whose = {"guild": guild, "character": character}
    async with writer, engine.begin() as connection:
        total = (await connection.scalar(LATEST_TOTAL, whose) or 0) + amount
        await connection.execute(ADD_AWARD, {**whose, "total": total})
    return f"{character} gets {amount} BP, and has {total}"


@tree.command()
async def award(interaction: discord.Interaction, character: str, amount: int = 1) -> None:
    saving = asyncio.create_task(save_award(interaction.guild_id, character, amount))
    queue.add(saving)
    saving.add_done_callback(queue.discard)
    if len(queue) <= LONG_QUEUE:
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        await asyncio.wait([saving], timeout=max(0, DEFER_AFTER - age))
    if saving.done():
        await interaction.response.send_message(saving.result())
    else:
        await interaction.response.defer()
        await interaction.edit_original_response(content=await saving)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
