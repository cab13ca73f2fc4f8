"""`python -m benchmarks.run`: the real process beside a bare bot, through the stand-in. Linux only.

docs/performance.md gives the method and the current figures.
"""

import argparse
import asyncio
import multiprocessing
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median

import icepool
from hearthkeeper.engine.systems.bonus_points import pool

from hearthkeeper.bot.services import archives
from hearthkeeper.bot.services.transaction import Caller, Services
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.engines import file_url
from hearthkeeper.bot.storage.migrate import migrate
from hearthkeeper.engine import ScriptedDice
from hearthkeeper.engine.systems import GAMES
from tests.long_campaign import store_long_campaign
from tests.standin.process import running
from tests.standin.server import Discord

GM, PLAYER, GUILD = 10, 20, 1 << 30
SHEET = "Strength 3, Dexterity 2, Wits 3, Brawl 2, Athletics 2, Drive 1, Occult 1, Stealth 2, Allies 2"
PAUSE = 0.01


def row(measure, ours, baseline, verdict):
    print(f"| {measure} | {ours} | {baseline} | {verdict} |", flush=True)


async def timed(times, label, sending, expected):
    """One interaction alone: from the gateway's send to the arrival of its answer."""
    call = await sending
    message = await call.answer()
    assert not call.deferred and expected in str(message), message
    times[label].append(call.acknowledged * 1000)
    await asyncio.sleep(PAUSE)
    return message


async def found(discord, guild, gm=GM, players=4):
    await (await discord.slash(guild, gm, "campaign create", name="Bench", system="wod")).answer()
    for number in range(players):
        name = f"Extra {number}" if number else "Cujo"
        await (
            await discord.slash(guild, PLAYER + number, "character create", name=name, traits=SHEET)
        ).answer()


async def one_round(discord, times):
    await timed(times, "/award bp", discord.slash(GUILD, GM, "award bp", character="Cujo"), "gets 1 BP")
    await timed(times, "autocomplete", discord.autocomplete(GUILD, PLAYER, "advance", "trait", ""), "needs")
    card = await timed(times, "/advance", discord.slash(GUILD, PLAYER, "advance", trait="Brawl"), "asks")
    await timed(times, "Approve", discord.click(GUILD, GM, card, "Approve"), "approved by")
    await timed(times, "/history", discord.slash(GUILD, GM, "history"), "approved by")
    filtered = discord.slash(GUILD, GM, "history", character="Cujo", trait="Drive")
    await timed(times, "/history of one trait", filtered, "joins")
    # Untimed: back to a sheet that can roll again.
    await (
        await discord.slash(GUILD, GM, "character set", trait="Brawl", rating=2, character="Cujo")
    ).answer()
    await (await discord.slash(GUILD, GM, "session start")).answer()
    await asyncio.sleep(PAUSE)


async def start(stack, folder, **settings):
    discord = await stack.enter_async_context(Discord())
    folder.mkdir(exist_ok=True)
    return discord, await stack.enter_async_context(running(discord, folder, **settings))


async def burst(discord, name):
    """Five awards in each of 100 servers, each by that server's own GM, all sent before any is answered."""
    began = time.perf_counter()
    calls = [
        await discord.slash(GUILD + (n << 22), 1000 + n, name, character="Cujo")
        for _ in range(5)
        for n in range(1, 101)
    ]
    assert all(["gets 1 BP" in await call.text() for call in calls])
    return (
        max(call.acknowledged for call in calls),
        time.perf_counter() - began,
        sum(c.deferred for c in calls),
    )


def megabytes(pid, measure="VmRSS"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


async def against_bare(folder, rounds):
    async with AsyncExitStack() as stack:
        ours, our_process = await start(stack, folder / "ours")
        bare, bare_process = await start(stack, folder / "bare", module="benchmarks.bare_bot")
        await found(ours, GUILD)
        times = defaultdict(list)
        for _ in range(rounds):
            await timed(times, "bare", bare.slash(GUILD, GM, "award", character="Cujo"), "gets")
            await one_round(ours, times)
        base = median(times["bare"])
        for label in ("/award bp", "/advance", "Approve", "autocomplete"):
            row(
                f"{label}, median",
                f"{median(times[label]):.2f} ms",
                f"{base:.2f} ms",
                f"{median(times[label]) / base:.1f}×",
            )
        for number in range(1, 101):
            await found(ours, GUILD + (number << 22), 1000 + number)
        (slowest, total, deferred), (bare_slowest, _, _) = (
            await burst(ours, "award bp"),
            await burst(bare, "award"),
        )
        with closing(sqlite3.connect(folder / "ours/hearthkeeper.db")) as database:
            [(stored,)] = database.execute("SELECT count(*) FROM ledger WHERE kind = 'award'")
        outcome = f"{500 - (stored - rounds)} lost; {deferred} deferred; all shown in {total:.2f} s"
        row("500 at once, slowest acknowledgement", f"{slowest:.2f} s", f"{bare_slowest:.2f} s", outcome)
        held, bare_held = megabytes(our_process.pid), megabytes(bare_process.pid)
        row("Memory after that", f"{held:.0f} MB", f"{bare_held:.0f} MB", f"{held / bare_held:.2f}×")


async def against_shorter_ledger(folder, rounds):
    async with AsyncExitStack() as stack:
        bots, times = {}, {size: defaultdict(list) for size in (10_000, 100_000)}
        for size in times:
            (folder / str(size)).mkdir()
            await store_long_campaign(
                file_url(folder / f"{size}/hearthkeeper.db"), size, GUILD, GUILD + 1, GM, PLAYER
            )
            bots[size], _ = await start(stack, folder / str(size))
        for _ in range(rounds):
            for size, discord in bots.items():
                await one_round(discord, times[size])
        for label in times[10_000]:
            short, long = (median(times[size][label]) for size in times)
            row(
                f"{label}, 100,000 entries against 10,000",
                f"{long:.2f} ms",
                f"{short:.2f} ms",
                f"{long / short:.2f}×",
            )


async def move_campaign(source, target):
    """Export and import through the services, in a process of their own so that its peak is theirs."""
    caller = Caller(1, "2026-01-01T00:00:00Z", GM, GUILD, GUILD + 1, manages_channels=True)
    await migrate(target)
    old, new = (Services(Database(url), GAMES, ScriptedDice()) for url in (source, target))
    began = time.perf_counter()
    file = (await archives.export(old, caller, 10 << 20)).file
    exported = time.perf_counter()
    await archives.import_campaign(new, caller, file.data)
    took = f"export {exported - began:.1f} s, import {time.perf_counter() - exported:.1f} s"
    size = f"{len(file.data) / 2**20:.1f} MB; peak memory {megabytes('self', 'VmHWM'):.0f} MB"
    row("Moving 50,000 entries", took, "none", size)
    for services in (old, new):
        await services.database.close()


def run_move(source, target):
    asyncio.run(move_campaign(source, target))


async def ten_years(folder):
    source, target = file_url(folder / "from.db"), file_url(folder / "to.db")
    await store_long_campaign(source, 50_000, GUILD, GUILD + 1, GM, PLAYER)
    mover = multiprocessing.get_context("spawn").Process(target=run_move, args=(source, target))
    mover.start()
    mover.join()
    assert mover.exitcode == 0


def against_icepool():
    def ours():
        pool._chance.cache_clear()
        return pool.PoolDice(8, tens_again=True).chance(26, 8)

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
        f"{fast:.4f} ms",
        f"{slow:.2f} ms (icepool)",
        f"{slow / fast:.0f}× faster",
    )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument(
        "--folder", type=Path, help="where the databases go; its disk sets the cost of a commit"
    )
    args = parser.parse_args()
    row("Measure", "Hearthkeeper", "Baseline", "Result")
    row(*["---"] * 4)
    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        await against_bare(Path(folder), args.rounds)
        await against_shorter_ledger(Path(folder), args.rounds)
        await ten_years(Path(folder))
    against_icepool()


if __name__ == "__main__":
    asyncio.run(main())
