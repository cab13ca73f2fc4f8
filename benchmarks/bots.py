"""Real processes on the stand-in for Discord, and timing their answers."""

import asyncio
from collections import defaultdict
from pathlib import Path

from hearthkeeper.bot.storage.urls import file_url
from tests.standin.process import running
from tests.standin.server import Discord

from .campaigns import GM, GUILD, PLAYER

PAUSE = 0.01
AWARD = "/award bp"
COMMANDS = (
    AWARD,
    "/advance",
    "Approve",
    "Autocomplete of a trait",
    "A GM's autocomplete of a character, nothing typed",
    "A GM's autocomplete of a character, three letters typed",
)


class Bot:
    """One running bot, and the milliseconds that each kind of answer has taken."""

    def __init__(self, discord, process, folder, award_command):
        self.discord = discord
        self.process = process
        self.folder = folder
        self.award_command = award_command
        self.times = defaultdict(list)

    def megabytes(self, measure="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{measure}:")[2].split()[0]) / 1024

    async def do(self, guild, user, command, expected, /, **options):
        return await checked(await self.discord.slash(guild, user, command, **options), expected)

    async def upload(self, guild, command, name, data, expected):
        return await self.do(guild, GM, command, expected, file=self.discord.upload(name, data))

    async def ask_to_adopt(self, guild, name):
        rules = f'name = "{name}"\nextends = "wod"\n'.encode()
        return await self.upload(guild, "rules import", "rules.toml", rules, f"Adopt the rules of {name}?")

    async def adopt(self, guild, name, card):
        call = await self.discord.click(guild, GM, card, "Adopt")
        await checked(call, f"now plays {name}")

    async def timed(self, label, sending, expected):
        """One interaction alone: from the gateway's send to the arrival of its answer."""
        call = await sending
        message = await checked(call, expected)
        self.times[label].append((call.shown_at - call.sent if call.deferred else call.acknowledged) * 1000)
        await asyncio.sleep(PAUSE)
        return message

    async def time_award(self, guild=GUILD, label=AWARD):
        await self.timed(
            label, self.discord.slash(guild, GM, self.award_command, character="Cujo"), "gets 1 BP"
        )

    async def time_commands(self, guild=GUILD):
        """Each of COMMANDS once. It leaves a sheet that can roll again."""
        discord = self.discord
        _, advance, approve, trait, any_character, one_character = COMMANDS
        await self.time_award(guild)
        await self.timed(trait, discord.autocomplete(guild, PLAYER, "advance", "trait", ""), "needs")
        await self.timed(any_character, discord.autocomplete(guild, GM, "award bp", "character", ""), "Cujo")
        await self.timed(
            one_character, discord.autocomplete(guild, GM, "award bp", "character", "Cuj"), "Cujo"
        )
        card = await self.timed(advance, discord.slash(guild, PLAYER, "advance", trait="Brawl"), "asks")
        await self.timed(approve, discord.click(guild, GM, card, "Approve"), "approved by")
        await self.do(guild, GM, "character set", "Cujo", trait="Brawl", rating=2, character="Cujo")
        await self.do(guild, GM, "session start", "begins")
        await asyncio.sleep(PAUSE)


async def checked(call, expected):
    """The message that holds this text. Another may come before it, as a recap does before a new session."""
    message = await call.answer(seconds=300)
    count = 1
    while expected not in str(message):
        count += 1
        try:
            message = await call.answer(count, seconds=10)
        except TimeoutError:
            raise AssertionError(f"expected {expected!r} in {call.shown}") from None
    return message


def database_in(folder):
    """Where a Hearthkeeper started in this folder keeps its data."""
    folder.mkdir(exist_ok=True)
    return file_url(folder / "hearthkeeper.db")


async def start(stack, folder, discord=None, award_command="award bp", **settings):
    discord = discord or await stack.enter_async_context(Discord())
    folder.mkdir(exist_ok=True)
    process = await stack.enter_async_context(running(discord, folder, daily_backups=0, **settings))
    return Bot(discord, process, folder, award_command)


async def start_bare_bots(stack, folder):
    """The baseline, and the one on raw sqlite3."""
    return [
        await start(stack, folder / name, award_command="award", module=f"benchmarks.{name}")
        for name in ("baseline_bot", "sqlite3_bot")
    ]
