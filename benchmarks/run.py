"""`python -m benchmarks.run`: the real process beside a bare bot, through the stand-in. Linux only.

docs/performance.md gives the method and the current figures.
"""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import icepool

from hearthkeeper.bot.storage.urls import file_url
from hearthkeeper.engine.dice import pool
from tests.long_campaign import store_long_campaign
from tests.postgres import Postgres, find_programs, typed

from .load import burst, heavy_neighbour, idle_campaigns, store_servers
from .measuring import (
    GM,
    GUILD,
    PLAYER,
    adopt,
    compared,
    found,
    guild_of,
    megabytes,
    one_round,
    row,
    start,
    timed,
)

COMMANDS = ("/award bp", "/advance", "Approve", "autocomplete")
BURST = "2,000 awards at once, all shown"


def bare_award(bare, times):
    return timed(times, "bare", bare.slash(GUILD, GM, "award", character="Cujo"), "gets")


async def against_bare(folder, rounds):
    url, own_rules = file_url(folder / "hearthkeeper.db"), guild_of(999)
    await store_servers(url)
    async with AsyncExitStack() as stack:
        ours, our_process = await start(stack, folder)
        bare, bare_process = await start(stack, folder / "bare", module="benchmarks.bare_bot")
        for guild in (GUILD, own_rules):
            await found(ours, guild)
        await adopt(ours, own_rules, "Uploaded")
        times, uploaded = defaultdict(list), defaultdict(list)
        for _ in range(rounds):
            await bare_award(bare, times)
            await one_round(ours, times)
            await one_round(ours, uploaded, own_rules)
        for label in COMMANDS:
            more = f"; {median(uploaded[label]):.2f} ms with uploaded rules"
            compared(f"{label}, median", median(times[label]), median(times["bare"]), "ms", more=more)
        compared("Memory at rest", megabytes(our_process), megabytes(bare_process), "MB", 0)
        (took, verdict), (bare_took, _) = await burst(ours, "award bp", url), await burst(bare, "award")
        compared(BURST, took, bare_took, "s", more=verdict)
        compared("Memory after that", megabytes(our_process), megabytes(bare_process), "MB", 0)


async def on_postgres(folder, rounds):
    if not (programs := find_programs()):
        return row("PostgreSQL", "not installed", "", "")
    with Postgres(programs) as server:
        for count, name in ((1, "PostgreSQL, one process"), (2, "PostgreSQL, two processes")):
            await store_servers(url := server.new_database())
            async with AsyncExitStack() as stack:
                ours, times = None, defaultdict(list)
                for shard in range(count):
                    settings = {"database_url": typed(url), "shard_count": count, "shard_ids": [shard]}
                    ours, _ = await start(stack, folder, ours, **settings)
                bare, _ = await start(stack, folder / "bare", module="benchmarks.bare_bot")
                await found(ours, GUILD)
                for _ in range(rounds // 4):
                    await bare_award(bare, times)
                    await one_round(ours, times)
                compared(
                    f"{name}: /award bp, median", median(times["/award bp"]), median(times["bare"]), "ms"
                )
                (took, verdict), (bare_took, _) = (
                    await burst(ours, "award bp", url),
                    await burst(bare, "award"),
                )
                compared(f"{name}: {BURST}", took, bare_took, "s", more=verdict)


async def against_shorter_ledger(folder, rounds):
    async with AsyncExitStack() as stack:
        bots, times = {}, {size: defaultdict(list) for size in (100_000, 10_000)}
        for size in times:
            (folder / str(size)).mkdir()
            url = file_url(folder / f"{size}/hearthkeeper.db")
            await store_long_campaign(url, size, GUILD, GUILD + 1, GM, PLAYER)
            bots[size], _ = await start(stack, folder / str(size))
        for _ in range(rounds // 2):
            for size, discord in bots.items():
                await one_round(discord, times[size])
        for label in ("/award bp", "Approve", "/history"):
            compared(
                f"{label}, 100,000 entries against 10,000", *(median(t[label]) for t in times.values()), "ms"
            )


async def against_icepool(*_):
    def ours():
        pool._chance.cache_clear()
        return pool.PoolDice(10, 8, again=10).chance(26, 8)

    def theirs():
        die = icepool.d10.map(lambda face: icepool.Again + 1 if face == 10 else int(face >= 8), again_depth=8)
        return (26 @ die).probability(">=", 8)

    def milliseconds(compute):
        began = time.perf_counter()
        compute()
        return (time.perf_counter() - began) * 1000

    assert ours() == theirs()
    fast, slow = (median(milliseconds(compute) for _ in range(21)) for compute in (ours, theirs))
    row(
        "Exact odds, 26 dice for 8 successes",
        f"{fast:.3f} ms",
        f"{slow:.1f} ms (icepool)",
        f"{slow / fast:.0f}× faster",
    )


PARTS = {
    "bare": against_bare,
    "postgres": on_postgres,
    "idle": idle_campaigns,
    "heavy": heavy_neighbour,
    "ledger": against_shorter_ledger,
    "odds": against_icepool,
}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--folder", type=Path, help="where the databases go; its disk sets the cost of a commit"
    )
    args = parser.parse_args()
    row("Measure", "Hearthkeeper", "Baseline", "Result")
    row(*["---"] * 4)
    for name in args.only:
        with tempfile.TemporaryDirectory(dir=args.folder) as folder:
            await PARTS[name](Path(folder), args.rounds)


if __name__ == "__main__":
    asyncio.run(main())
