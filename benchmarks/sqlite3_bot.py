"""The least a bot can do: discord.py, one durable row through the sqlite3 module, and a reply."""

import os
import sqlite3

import discord
from discord import app_commands

database = sqlite3.connect("bare.db")
database.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS awards (character, amount)"
)
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


@tree.command()
async def award(interaction: discord.Interaction, character: str, amount: int = 1) -> None:
    with database:
        database.execute("INSERT INTO awards VALUES (?, ?)", (character, amount))
    await interaction.response.send_message(f"{character} gets {amount} BP")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
