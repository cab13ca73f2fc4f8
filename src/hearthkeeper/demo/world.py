"""A simulated server with a GM, three players and a channel for each game."""

import random
import tempfile
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import discord
import simcord

from ..bot.client import Hearthkeeper
from ..bot.storage.migrate import migrate
from ..bot.storage.urls import file_url
from ..engine import ScriptedDice

TABLES: dict[str, dict[str, Any]] = tomllib.loads(
    files(__package__).joinpath("tables.toml").read_text("utf-8")
)
PEOPLE = {
    "gm": "Gwen (GM)",
    "alice": "Alice",
    "bob": "Bob",
    "cara": "Cara",
    "dev": "Dev",
    "eli": "Eli",
    "faye": "Faye",
}


@dataclass(frozen=True)
class World:
    env: simcord.Env
    bot: Hearthkeeper
    people: dict[str, simcord.MemberActor]
    channels: dict[str, simcord.ChannelHandle]
    dice: ScriptedDice
    causes: dict[int, str] = field(default_factory=dict)  # the command that each message answers

    def name_of(self, actor: simcord.MemberActor) -> str:
        return next(PEOPLE[key] for key, own in self.people.items() if own is actor)

    async def perform(self, table: str, step: dict[str, Any]) -> simcord.InteractionResult:
        """One step of tables.toml: a command, or a press or pick on the latest message with components."""
        actor = self.people[step["by"]]
        channel = self.channels[table]
        self.dice.faces.extend(step.get("dice", ()))
        if "do" in step:
            return await actor.slash(channel, step["do"], **step.get("with", {}))
        message = next(m for m in reversed(channel.history(viewer=actor)) if m.components)
        if "pick" in step:
            return await actor.select(message, [step["pick"]])
        return await actor.click(message, label=step["press"])

    async def set_up(self, table: str) -> None:
        for step in TABLES[table].get("setup", ()):
            result = await self.perform(table, step)
            if result.ephemeral and result.response:
                raise RuntimeError(f"The demo's step {step} was refused: {result.response.content}")


@asynccontextmanager
async def demo_world() -> AsyncIterator[World]:
    """Everything is thrown away at the end. Dice are random unless a step scripts them."""
    with tempfile.TemporaryDirectory(prefix="hearthkeeper-demo-") as folder:
        url = file_url(Path(folder) / "demo.db")
        dice = ScriptedDice(afterwards=random.SystemRandom())
        await migrate(url)
        bot = Hearthkeeper(url, dice=dice, shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                env.backend.bot_user.name = "Hearthkeeper"
                guild = env.create_guild("Hearthkeeper demo")
                host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
                people = {
                    key: guild.add_member(
                        env.create_user(key, global_name=name), roles=[host] if key == "gm" else []
                    )
                    for key, name in PEOPLE.items()
                }
                channels = {key: guild.create_text_channel(key) for key in TABLES}
                yield World(env, bot, people, channels, dice)
        finally:
            await bot.database.close()
