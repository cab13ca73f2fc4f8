"""How long one server waits while others do the heaviest things allowed."""

import asyncio
import gzip
import time
from contextlib import AsyncExitStack

from hearthkeeper.bot.services import archives
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.services.runner import Services
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.engine.systems import GAMES
from tests.long_campaign import NAMES, long_play, store_play, store_plays

from .bots import checked, database_in, start
from .campaigns import GM, GUILD, PLAYER, crowded_play, guild_of, small_play
from .table import row

UPLOADERS = [guild_of(number) for number in (1, 2, 3)]
LATE_UPLOADER = guild_of(4)
EMPTY = guild_of(5)
IMPORTER = guild_of(6)
TWENTY = guild_of(7)
CROWDED = guild_of(8)


async def ten_years(folder):
    """The export of a campaign of 50,000 entries, and the player who made most of them."""
    play = long_play(50_000, GM, PLAYER)
    players = range(PLAYER, PLAYER + len(NAMES))
    busiest = max(players, key=lambda player: sum(entry.by == player for entry in play.ledger))
    url = database_in(folder)
    await store_play(url, play, GUILD, GUILD + 1)
    services = Services(Database(url), GAMES, None)
    export = await services.read(Caller(1, "", GM, GUILD, GUILD + 1), archives.export, 10 << 20)
    await services.database.close()
    return export.file, busiest


def import_full_sheets(bot, guild):
    traits = [f"M{a}{b}" for a in "abcdefghijklmnopqrstuvwx" for b in "abcdefghijklmnopqrst"]
    rows = "".join(f"C{number},{trait},1,merit\n" for number in range(20) for trait in traits)
    data = f"Character,Trait,Rating,Category\n{rows}".encode()
    return bot.upload(guild, "character import", "a.csv", data, "Imported 20")


async def slowest_award(bot, work, guild=GUILD):
    """In milliseconds, of the awards made one after another in that server until the work is done."""
    task = asyncio.ensure_future(work)
    while not task.done():
        await bot.time_award(guild, label="beside")
    await task
    return max(bot.times.pop("beside"))


async def start_sessions_during_upload(bot):
    upload = asyncio.ensure_future(import_full_sheets(bot, LATE_UPLOADER))
    while not upload.done():
        await bot.timed("/session start", bot.discord.slash(TWENTY, GM, "session start"), "begins")
    await upload


async def forget(bot, guild, player):
    question = await bot.do(guild, player, "forget-me", "Erase you")
    await checked(await bot.discord.click(guild, player, question, "Forget me"), "no longer know you")


async def heavy_neighbours(folder, _rounds):
    years, busiest = await ten_years(folder / "source")
    brackets = b"(" * 100_000 + b",1"
    lists = gzip.compress(b'{"format":1,"ledger":[' + b"[]," * 20_000_000 + b"[]]}")
    plays = [(small_play(), guild) for guild in (GUILD, *UPLOADERS, LATE_UPLOADER)]
    await store_plays(
        database_in(folder), [*plays, (crowded_play(20), TWENTY), (crowded_play(2000), CROWDED)]
    )
    async with AsyncExitStack() as stack:
        bot = await start(stack, folder)
        await bot.time_award()  # the first command pays for loading the game
        alone = await slowest_award(bot, asyncio.sleep(2))

        async def during(label, work):
            began = time.perf_counter()
            task = asyncio.ensure_future(work)
            slowest = await slowest_award(bot, task)
            result = f"done in {time.perf_counter() - began:.1f} s; peak {bot.megabytes('VmHWM'):.0f} MB"
            measure = f"Another server's slowest award, during {label}"
            row(measure, f"{slowest:.0f} ms", f"{alone:.0f} ms alone", result=result)
            return task.result()

        await during(
            "100,000 brackets in a CSV",
            bot.upload(UPLOADERS[0], "character import", "a.csv", brackets, "header"),
        )
        await during(
            "20 million lists in a gzip", bot.upload(EMPTY, "campaign import", "a.gz", lists, "file")
        )
        await during(
            "three imports of 20 full sheets",
            asyncio.gather(*(import_full_sheets(bot, guild) for guild in UPLOADERS)),
        )
        await during("/session start for 20 characters, beside an upload", start_sessions_during_upload(bot))
        starts = bot.times["/session start"]
        row("The slowest such /session start", f"{max(starts):.0f} ms", result=f"of {len(starts)}")
        await during(
            "an import of 50,000 entries", bot.upload(IMPORTER, "campaign import", *years, "Ten Years")
        )
        await during("their export", bot.do(IMPORTER, GM, "campaign export", "Ten Years"))
        await during("/forget-me by their busiest player", forget(bot, IMPORTER, busiest))
        card = await during("/rules import for 2,000 characters", bot.ask_to_adopt(CROWDED, "Uploaded"))
        await during("its Adopt", bot.adopt(CROWDED, "Uploaded", card))
