"""Many servers at once, many idle ones, and one that sends the heaviest things allowed."""

import asyncio
import gzip
import time
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from statistics import median

from sqlalchemy import func, select

from hearthkeeper.bot.services import archives
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.services.runner import Services
from hearthkeeper.bot.storage import schema
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.urls import file_url
from hearthkeeper.engine.systems import GAMES
from tests.long_campaign import store_long_campaign, store_plays
from tests.play import Play

from .measuring import (
    GM,
    GUILD,
    PLAYER,
    SHEET,
    compared,
    do,
    found,
    guild_of,
    megabytes,
    one_round,
    row,
    start,
    timed,
)

SERVERS, EACH, IDLE, OWN_RULES = 400, 5, 10_000, 1000


def small_play(gm=GM, rules=None):
    play = Play("wod", gm=gm)
    for number in range(4):
        play.add(f"Extra {number}" if number else "Cujo", SHEET, player=PLAYER + number)
    return play.adopt(rules) if rules else play


async def store_servers(url):
    await store_plays(url, [(small_play(1000 + n), guild_of(n)) for n in range(1, SERVERS + 1)])


async def awards_in(url):
    database, count = Database(url), select(func.count()).where(schema.ledger.c.kind == "award")
    stored = await database.read(lambda connection: connection.scalar(count))
    await database.close()
    return stored


async def burst(discord, command, url=None):
    """Each server's own GM sends five awards, all before any is answered. Returns the time, and a verdict."""
    before, began = url and await awards_in(url), time.perf_counter()
    calls = [
        await discord.slash(guild_of(n), 1000 + n, command, character="Cujo")
        for _ in range(EACH)
        for n in range(1, SERVERS + 1)
    ]
    with suppress(TimeoutError):
        for call in calls:
            await call.answer(seconds=10)
    took = max(call.shown_at for call in calls) - began
    late = sum(not call.acknowledged or call.acknowledged > 3 for call in calls)
    shown = sum("gets 1 BP" in str(call.shown) for call in calls)
    lost = url and shown - (await awards_in(url) - before)
    return took, f"; {shown} shown, {late} late, {sum(call.deferred for call in calls)} deferred, {lost} lost"


async def idle_campaigns(folder, rounds):
    play, own = small_play(), [small_play(rules=f'name = "G{n}"\nextends = "wod"') for n in range(OWN_RULES)]
    async with AsyncExitStack() as stack:
        bots, times = {}, defaultdict(lambda: defaultdict(list))
        for name, plays in (("one", [play]), ("many", [play, *own, *[play] * (IDLE - OWN_RULES)])):
            (folder / name).mkdir()
            await store_plays(
                file_url(folder / name / "hearthkeeper.db"), [(p, guild_of(n)) for n, p in enumerate(plays)]
            )
            bots[name] = await start(stack, folder / name)
        for _ in range(rounds):
            for name, (discord, _) in bots.items():
                await one_round(discord, times[name])
        compared(
            "/award bp, 10,000 idle campaigns against none",
            *(median(times[n]["/award bp"]) for n in ("many", "one")),
            "ms",
        )
        compared("Memory, the same", megabytes(bots["many"][1]), megabytes(bots["one"][1]), "MB", 0)
        (discord, process), held = bots["many"], []
        for n in range(1, OWN_RULES + 1):
            await do(discord, guild_of(n), GM, "award bp", character="Cujo")
            held.append(megabytes(process))
        compared("Memory, after playing 1,000 uploaded rulesets against 100", held[-1], held[99], "MB", 0)


async def heavy_neighbour(folder, _):
    source = file_url(folder / "from.db")
    await store_long_campaign(source, 50_000, GUILD, GUILD + 1, GM, PLAYER)
    services = Services(Database(source), GAMES, None)
    years = (await services.read(Caller(1, "", GM, GUILD, GUILD + 1), archives.export, 10 << 20)).file
    await services.database.close()
    traits = [f"M{a}{b}" for a in "abcdefghijklmnopqrstuvwx" for b in "abcdefghijklmnopqrst"]
    sheets = "Character,Trait,Rating,Category\n" + "".join(
        f"C{n},{t},1,merit\n" for n in range(20) for t in traits
    )
    lists = gzip.compress(b'{"format":1,"ledger":[' + b"[]," * 20_000_000 + b"[]]}")
    async with AsyncExitStack() as stack:
        discord, process = await start(stack, folder / "heavy")
        for n in range(4):
            await found(discord, guild_of(n))

        def send(n, command, name, data):
            return do(discord, guild_of(n), GM, command, file=discord.upload(name, data))

        async def beside(work):
            times, task, began = defaultdict(list), asyncio.ensure_future(work), time.perf_counter()
            while not task.done():
                await timed(times, "", discord.slash(GUILD, GM, "award bp", character="Cujo"), "gets 1 BP")
            return max(times[""]), time.perf_counter() - began, str(task.result())

        alone, *_ = await beside(asyncio.sleep(2))
        for label, work, expected in (
            (
                "100,000 brackets in a CSV",
                lambda: send(1, "character import", "a.csv", b"(" * 100_000 + b",1"),
                "header",
            ),
            ("20 million lists in a gzip", lambda: send(4, "campaign import", "a.gz", lists), "file"),
            (
                "three imports of 20 full sheets",
                lambda: asyncio.gather(
                    *(send(n, "character import", "a.csv", sheets.encode()) for n in (1, 2, 3))
                ),
                "Imported 20",
            ),
            ("an import of 50,000 entries", lambda: send(5, "campaign import", *years), "Ten Years"),
            ("undoing entry 6 of them", lambda: do(discord, guild_of(5), GM, "undo", entry=6), "#"),
            ("their export", lambda: do(discord, guild_of(5), GM, "campaign export"), "Ten Years"),
        ):
            slowest, took, answer = await beside(work())
            assert expected in answer, answer
            verdict = f"done in {took:.1f} s; peak {megabytes(process, 'VmHWM'):.0f} MB"
            row(
                f"Another server's slowest award, during {label}",
                f"{slowest:.0f} ms",
                f"{alone:.0f} ms alone",
                verdict,
            )
