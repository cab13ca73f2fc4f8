"""Hearthkeeper beside the two bare bots: medians, a burst and memory."""

from contextlib import AsyncExitStack
from statistics import median

from tests.long_campaign import store_plays
from tests.postgres import Postgres, find_programs, typed

from .bots import AWARD, COMMANDS, database_in, start, start_bare_bots
from .burst import burst_plays, compare_bursts
from .campaigns import GUILD, guild_of, small_play
from .table import median_row, ratio_row, row


async def on_sqlite(folder, rounds):
    url = database_in(folder)
    own_rules = guild_of(999)
    await store_plays(url, [(small_play(), GUILD), (small_play(), own_rules), *burst_plays()])
    async with AsyncExitStack() as stack:
        ours = await start(stack, folder)
        baseline, raw = await start_bare_bots(stack, folder)
        await ours.adopt(own_rules, "Uploaded", await ours.ask_to_adopt(own_rules, "Uploaded"))
        for _ in range(max(1, rounds // 4)):
            await ours.time_commands(own_rules)
        uploaded = {label: median(ours.times.pop(label)) for label in COMMANDS}
        for _ in range(rounds):
            await baseline.time_award()
            await raw.time_award()
            await ours.time_commands()
        for label in COMMANDS:
            note = f"{uploaded[label]:.2f} ms with uploaded rules"
            median_row(
                f"{label}, median", ours.times[label], baseline.times[AWARD], raw.times[AWARD], note=note
            )
        ratio_row("Memory at rest", "MB", ours.megabytes(), baseline.megabytes(), raw.megabytes())
        await compare_bursts(ours, url, baseline, raw)
        ratio_row("Memory after that", "MB", ours.megabytes(), baseline.megabytes(), raw.megabytes())


async def on_postgres(folder, rounds):
    """The bare bots stay on SQLite."""
    programs = find_programs()
    if not programs:
        row("PostgreSQL", "not installed")
        return
    plays = [(small_play(), GUILD), *burst_plays()]
    with Postgres(programs) as server:
        for count, prefix in ((1, "PostgreSQL, one process: "), (2, "PostgreSQL, two processes: ")):
            url = server.new_database()
            await store_plays(url, plays)
            async with AsyncExitStack() as stack:
                settings = {"database_url": typed(url), "shard_count": count}
                ours = await start(stack, folder, shard_ids=[0], **settings)
                for shard in range(1, count):
                    await start(stack, folder, ours.discord, shard_ids=[shard], **settings)
                baseline, raw = await start_bare_bots(stack, folder)
                for _ in range(max(1, rounds // 4)):
                    for bot in (baseline, raw, ours):
                        await bot.time_award()
                median_row(f"{prefix}{AWARD}, median", *(bot.times[AWARD] for bot in (ours, baseline, raw)))
                await compare_bursts(ours, url, baseline, raw, prefix)
