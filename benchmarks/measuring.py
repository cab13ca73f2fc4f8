"""What the benchmarks share: processes on the stand-in, timed commands, and the table's rows."""

import asyncio
from pathlib import Path

from tests.standin.process import running
from tests.standin.server import Discord

GM, PLAYER, GUILD = 10, 20, 1 << 30
SHEET = "Strength 3, Dexterity 2, Wits 3, Brawl 2, Athletics 2, Drive 1, Occult 1, Stealth 2, Allies 2"
PAUSE = 0.01


def row(measure, ours, baseline, verdict):
    print(f"| {measure} | {ours} | {baseline} | {verdict} |", flush=True)


def compared(measure, ours, baseline, unit, digits=2, more=""):
    shown = (f"{value:.{digits}f} {unit}" for value in (ours, baseline))
    row(measure, *shown, f"{ours / baseline:.2f}×{more}")


def guild_of(number):
    return GUILD + (number << 22)


def megabytes(process, measure="VmRSS"):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


async def start(stack, folder, discord=None, **settings):
    discord = discord or await stack.enter_async_context(Discord())
    folder.mkdir(exist_ok=True)
    return discord, await stack.enter_async_context(running(discord, folder, daily_backups=0, **settings))


async def do(discord, guild, user, command, /, **options):
    return await (await discord.slash(guild, user, command, **options)).answer(seconds=120)


async def timed(times, label, sending, expected):
    """One interaction alone: from the gateway's send to the arrival of its answer."""
    call = await sending
    message = await call.answer()
    assert not call.deferred and expected in str(message), message
    times[label].append(call.acknowledged * 1000)
    await asyncio.sleep(PAUSE)
    return message


async def found(discord, guild, gm=GM, players=4):
    await do(discord, guild, gm, "campaign create", name="Bench", system="wod")
    for number in range(players):
        name = f"Extra {number}" if number else "Cujo"
        await do(discord, guild, PLAYER + number, "character create", name=name, traits=SHEET)


async def adopt(discord, guild, name):
    rules = discord.upload("rules.toml", f'name = "{name}"\nextends = "wod"\n'.encode())
    asked = await do(discord, guild, GM, "rules import", file=rules)
    assert name in await (await discord.click(guild, GM, asked, "Adopt")).text(2)


async def one_round(discord, times, guild=GUILD):
    await timed(times, "/award bp", discord.slash(guild, GM, "award bp", character="Cujo"), "gets 1 BP")
    await timed(times, "autocomplete", discord.autocomplete(guild, PLAYER, "advance", "trait", ""), "needs")
    card = await timed(times, "/advance", discord.slash(guild, PLAYER, "advance", trait="Brawl"), "asks")
    await timed(times, "Approve", discord.click(guild, GM, card, "Approve"), "approved by")
    await timed(times, "/history", discord.slash(guild, GM, "history"), "approved by")
    # Untimed: back to a sheet that can roll again.
    await do(discord, guild, GM, "character set", trait="Brawl", rating=2, character="Cujo")
    await do(discord, guild, GM, "session start")
    await asyncio.sleep(PAUSE)
