"""Whether answers slow down as the data grows. The baseline is Hearthkeeper itself, with less of it."""

from contextlib import AsyncExitStack

from tests.long_campaign import long_play, store_plays

from .bots import AWARD, COMMANDS, database_in, start
from .campaigns import (
    GM,
    GUILD,
    PLAYER,
    PUBLIC_REASON,
    SECRET_REASON,
    crowded_play,
    guild_of,
    secretive_play,
    small_play,
)
from .table import median_row, ratio_row

IDLE = 10_000
OWN_RULES = 1000


async def start_with(stack, folder, plays):
    """Each play in a server of its own. The first is in GUILD."""
    await store_plays(database_in(folder), [(play, guild_of(number)) for number, play in enumerate(plays)])
    return await start(stack, folder)


async def many_characters(folder, rounds):
    async with AsyncExitStack() as stack:
        large = await start_with(stack, folder / "large", [crowded_play(2000)])
        small = await start_with(stack, folder / "small", [crowded_play(20)])
        for _ in range(max(1, rounds // 2)):
            await large.time_commands()
            await small.time_commands()
        for label in COMMANDS:
            median_row(f"{label}, 2,000 characters against 20", large.times[label], small.times[label])


async def many_secrets(folder, rounds):
    async with AsyncExitStack() as stack:
        large = await start_with(stack, folder / "large", [secretive_play(10_000)])
        small = await start_with(stack, folder / "small", [secretive_play(1000)])
        cases = (
            ("A third player's /history", PLAYER + 1, "history", PUBLIC_REASON),
            ("A third player's /party", PLAYER + 1, "party", "Cujo"),
            ("/history of the player whose secrets they are", PLAYER, "history", SECRET_REASON),
            ("/party of the player whose secrets they are", PLAYER, "party", "Cujo"),
        )
        for _ in range(max(1, rounds // 4)):
            for label, user, command, expected in cases:
                for bot in (large, small):
                    message = await bot.timed(label, bot.discord.slash(GUILD, user, command), expected)
                    assert user == PLAYER or SECRET_REASON not in str(message), message
        for label, *_ in cases:
            median_row(
                f"{label}, 10,000 secret entries against 1,000", large.times[label], small.times[label]
            )


async def long_ledger(folder, rounds):
    async with AsyncExitStack() as stack:
        large = await start_with(stack, folder / "large", [long_play(100_000, GM, PLAYER)])
        small = await start_with(stack, folder / "small", [long_play(10_000, GM, PLAYER)])
        for _ in range(max(1, rounds // 4)):
            for bot in (large, small):
                await bot.time_commands()
                await bot.timed("/history", bot.discord.slash(GUILD, GM, "history"), "approved by")
        for label in (AWARD, "Approve", "/history"):
            median_row(f"{label}, 100,000 entries against 10,000", large.times[label], small.times[label])


async def idle_campaigns(folder, rounds):
    play = small_play()
    with_own_rules = [small_play(rules=f'name = "G{n}"\nextends = "wod"') for n in range(OWN_RULES)]
    async with AsyncExitStack() as stack:
        many = await start_with(stack, folder / "many", [play, *with_own_rules, *[play] * (IDLE - OWN_RULES)])
        one = await start_with(stack, folder / "one", [play])
        for _ in range(rounds):
            await many.time_award()
            await one.time_award()
        median_row(f"{AWARD}, 10,000 idle campaigns against none", many.times[AWARD], one.times[AWARD])
        ratio_row("Memory, the same", "MB", many.megabytes(), one.megabytes())
        held = []
        for number in range(1, OWN_RULES + 1):
            await many.do(guild_of(number), GM, "award bp", "gets 1 BP", character="Cujo")
            held.append(many.megabytes())
        ratio_row("Memory, after playing 1,000 uploaded rulesets against 100", "MB", held[-1], held[99])
