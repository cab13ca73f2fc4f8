"""A simulated server with a GM, three players and a channel for each game."""

import random
import tempfile
import tomllib
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from importlib.resources import files
from itertools import chain, count
from pathlib import Path
from typing import Any

import discord
import simcord

from ..bot.client import Hearthkeeper
from ..bot.services import archives
from ..bot.storage import campaigns, upkeep
from ..bot.storage.migrate import migrate
from ..bot.storage.urls import file_url
from ..bot.ui.markdown import clip
from ..engine import ScriptedDice
from ..engine.basics.names import fold
from ..engine.systems import GAMES
from .controls import buttons_of, is_of_people, menus_of

# `setup` readies a table's campaign; `tour` is the evening that `demo --tour` then plays. `about` is for the
# front page. In `try`, "As Bob" and each command after it are buttons that switch to Bob. The dice are
# honest, so each waiting card is set up to succeed about nine times in ten, or better.
TABLES: dict[str, dict[str, Any]] = {
    key: tomllib.loads((files(__package__) / "tables" / f"{key}.toml").read_text("utf-8"))
    for key in dict.fromkeys((*(key for key in GAMES if key != "custom"), "fast", "custom", "empty"))
}
GM = "gm"
PEOPLE = {
    GM: "Gwen (GM)",
    "alice": "Alice",
    "bob": "Bob",
    "cara": "Cara",
    "dev": "Dev",
    "eli": "Eli",
    "faye": "Faye",
}
_LONGEST_CAUSE = 160


def typed_for(step: dict[str, Any]) -> str:
    """A step's command, as a person would type it."""
    options = (f"{name}:{value}" for name, value in step.get("with", {}).items())
    return " ".join([f"/{step['do']}", *options])


def rows_of(menu: discord.SelectMenu) -> list[discord.SelectOption]:
    """Discord itself fills a menu of people, with the server's members."""
    if is_of_people(menu):
        return [discord.SelectOption(label=name, value=key) for key, name in PEOPLE.items()]
    return menu.options


def _seconds_behind(env: simcord.Env) -> float:
    return max(0.0, (datetime.now(UTC) - env.now()).total_seconds())


@dataclass(frozen=True)
class World:
    env: simcord.Env
    bot: Hearthkeeper
    guild: simcord.GuildHandle
    people: dict[str, simcord.MemberActor]
    channels: dict[str, simcord.ChannelHandle]
    dice: ScriptedDice
    causes: dict[int, str] = field(default_factory=dict)  # the command that each message answers
    dismissed: set[int] = field(default_factory=set)  # only hidden: as in Discord, the bot can't tell

    @property
    def names(self) -> dict[str, str]:
        """What a mention of each person and channel shows, by id."""
        people = {str(actor.id): PEOPLE[key] for key, actor in self.people.items()}
        return people | {str(channel.id): key for key, channel in self.channels.items()}

    async def keep_time(self) -> None:
        """simcord's clock stands still unless it is moved, and entries are dated by it."""
        await self.env.advance_time(_seconds_behind(self.env))

    def note_cause(self, result: simcord.InteractionResult, actor: simcord.MemberActor, typed: str) -> None:
        name = next(PEOPLE[key] for key, own in self.people.items() if own is actor)
        answers = [result.response]
        if result.deferred:
            answers += result.followups[:1]
        for message in filter(None, answers):
            self.causes[message.id] = f"{name} used {clip(typed, _LONGEST_CAUSE)}"

    async def pick(
        self,
        actor: simcord.MemberActor,
        message: discord.Message,
        menu: discord.SelectMenu,
        values: list[str],
    ) -> simcord.InteractionResult:
        picked = [self.people.get(key) for key in values] if is_of_people(menu) else values
        return await actor.select(message, picked, custom_id=menu.custom_id)

    async def perform(self, table: str, step: dict[str, Any]) -> simcord.InteractionResult:
        """One step of a table's file: a command, or a press or pick on the latest message that offers it."""
        actor = self.people[step["by"]]
        channel = self.channels[table]
        self.dice.faces.extend(step.get("dice", ()))
        if "do" in step:
            result = await actor.slash(channel, step["do"], **step.get("with", {}))
            self.note_cause(result, actor, typed_for(step))
            return result
        for message in reversed(channel.history(viewer=actor)):
            if "press" in step and step["press"] in (button.label for button in buttons_of(message)):
                return await actor.click(message, label=step["press"])
            for menu in menus_of(message):
                if values := [
                    row.value for row in rows_of(menu) if step.get("pick") in (row.label, row.value)
                ]:
                    return await self.pick(actor, message, menu, values[:1])
        raise RuntimeError(f"No message offers the demo's step {step}")

    async def set_up(self, table: str) -> None:
        for step in TABLES[table].get("setup", ()):
            if step.get("do") == "campaign create":
                name = await self._free_name(step["with"]["name"])
                step = {**step, "with": {**step["with"], "name": name}}
            result = await self.perform(table, step)
            if result.ephemeral and result.response:
                raise RuntimeError(f"The demo's step {step} was refused: {result.response.content}")

    async def _free_name(self, name: str) -> str:
        """A visitor may have given the name to a campaign of their own, or kept the last one elsewhere."""
        every = await self.bot.database.read(partial(campaigns.in_server, guild_id=self.guild.id))
        taken = {fold(campaign.name) for campaign in every}
        numbered = (f"{name} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if fold(each) not in taken)

    async def clear(self, table: str) -> None:
        """Empty a table's channel. Its campaign is erased, unless another channel plays it too."""
        database = self.bot.database
        channel = self.channels[table]
        for campaign in await database.read(partial(campaigns.in_server, guild_id=self.guild.id)):
            if await database.read(partial(campaigns.channels_of, id=campaign.id)) == [channel.id]:
                await database.write(self.guild.id, partial(upkeep.mark_for_deletion, id=campaign.id))
                await archives.finish_deleting(database, campaign.id)
        await database.write(self.guild.id, lambda connection: campaigns.unlink(connection, channel.id))
        backend = self.env.backend
        backend.bulk_delete_messages(channel.id, list(backend.messages.get(channel.id, ())))
        await self.env.settle()


@asynccontextmanager
async def demo_world(
    channel_names: Iterable[str] = TABLES, dice: ScriptedDice | None = None
) -> AsyncIterator[World]:
    """Everything is thrown away at the end. Dice are random unless a step scripts them."""
    with tempfile.TemporaryDirectory(prefix="hearthkeeper-demo-") as folder:
        url = file_url(Path(folder) / "demo.db")
        dice = dice or ScriptedDice(afterwards=random.SystemRandom())
        await migrate(url)
        bot = Hearthkeeper(url, dice=dice, shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                # In one leap: `advance_time` would run the bot's hourly jobs for every hour on the way.
                env.backend.advance_clock(_seconds_behind(env))
                await env.settle()
                env.backend.bot_user.name = "Hearthkeeper"
                guild = env.create_guild("Hearthkeeper demo")
                host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
                people = {
                    key: guild.add_member(
                        env.create_user(key, global_name=name), roles=[host] if key == GM else []
                    )
                    for key, name in PEOPLE.items()
                }
                channels = {key: guild.create_text_channel(key) for key in channel_names}
                yield World(env, bot, guild, people, channels, dice)
        finally:
            await bot.database.close()
