"""A night of many tables beside a single table, and a roster's import beside another server."""

import asyncio
import time
from contextlib import AsyncExitStack

from tests.long_campaign import store_plays
from tests.standin.night import CHARACTERS_EACH, SEATS, move_in

from .bots import checked, database_in, start
from .campaigns import guild_of, small_play
from .heavy import slowest_award
from .table import median_row, row

TABLES = 12
CHARACTERS = 2000
NEIGHBOUR = guild_of(1)
STEPS = (
    "/session start",
    "/session join",
    "/award bp to the party",
    "/advance",
    "/pending",
    "Approve",
    "/party",
    "/session end with rewards",
)


async def open_game(bot, table):
    await bot.timed("/session start", table.run("session start"), "Join")
    for character in table.seats:
        await bot.timed("/session join", table.play(character, "session join"), character)


async def play_game(bot, table):
    """It ends the table's game, and leaves sheets that can roll again."""
    await bot.timed("/award bp to the party", table.run("award bp", character="party"), "1 BP")
    for character in table.seats:
        card = await bot.timed("/advance", table.play(character, "advance", trait="Brawl"), "asks")
        await bot.timed("/pending", table.run("pending"), "Brawl")
        await bot.timed("Approve", table.press(card, "Approve"), "approved by")
        await checked(
            await table.run("character set", character=character, trait="Brawl", rating=2), character
        )
    await bot.timed("/party", table.run("party"), "Hero")
    await bot.timed("/session end with rewards", table.run("session end", rewards="bp 1"), "ends")


async def all_at_once(tables):
    """Milliseconds until every table's award is shown."""
    calls = [await table.run("award bp", character="party") for table in tables]
    await asyncio.gather(*(checked(call, "1 BP") for call in calls))
    return (max(call.shown_at for call in calls) - calls[0].sent) * 1000


async def night_of_tables(folder, rounds):
    await store_plays(database_in(folder / "world"), [(small_play(), NEIGHBOUR)])
    async with AsyncExitStack() as stack:
        world = await start(stack, folder / "world")
        single = await start(stack, folder / "single")
        await world.time_award(NEIGHBOUR)  # the first command pays for loading the game
        alone = await slowest_award(world, asyncio.sleep(2), NEIGHBOUR)
        began = time.perf_counter()
        moving = asyncio.ensure_future(move_in(world.discord, CHARACTERS, TABLES))
        slowest = await slowest_award(world, moving, NEIGHBOUR)
        row(
            "Another server's slowest award, while a roster of 2,000 moves in",
            f"{slowest:.0f} ms",
            f"{alone:.0f} ms alone",
            result=f"done in {time.perf_counter() - began:.1f} s; peak {world.megabytes('VmHWM'):.0f} MB",
        )
        tables = moving.result()
        [only] = await move_in(single.discord, SEATS * CHARACTERS_EACH, 1)
        for table in tables:
            await open_game(world, table)
        world.times.clear()
        for number in range(max(1, rounds // 4)):
            table = tables[number % TABLES]
            await play_game(world, table)
            await open_game(world, table)
            await open_game(single, only)
            await play_game(single, only)
        for step in STEPS:
            median_row(f"{step}, 12 tables against one", world.times[step], single.times[step])
        await open_game(single, only)
        together = [await all_at_once(tables) for _ in range(10)]
        in_a_row = [await all_at_once([only] * TABLES) for _ in range(10)]
        median_row("12 awards at once, time to show all, at 12 tables against one", together, in_a_row)
