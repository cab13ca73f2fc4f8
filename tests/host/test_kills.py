"""kill -9 at random moments in busy play. HEARTHKEEPER_KILLS sets how many times; the default is 8."""

import asyncio
import os
import random
import re
from contextlib import suppress

import pytest

from hearthkeeper.bot.storage.database import Database
from tests.postgres import typed
from tests.standin.process import eventually, running
from tests.standin.server import text_of
from tests.standin.table import GM, GUILD, PLAYER, found, kinds, ledger

KILLS = int(os.environ.get("HEARTHKEEPER_KILLS", 8))
GUILDS = [GUILD + (number << 22) for number in range(4)]


async def keep_playing(discord, guild, rng):
    async def run(user, command, **options):
        return await (await discord.slash(guild, user, command, **options)).answer()

    with suppress(ConnectionError, RuntimeError):  # the gateway has just gone
        for _ in range(500):
            await run(GM, "session start")
            await run(GM, "character set", character="Cujo", trait="Brawl", rating=rng.randrange(3))
            await run(GM, "award bp", character="Cujo")
            asked = await run(PLAYER, "advance", trait="Brawl", reason="busy")
            if "Approve" in str(asked["components"]):
                await (await discord.click(guild, GM, asked, "Approve")).answer()


async def settle_open_cards(discord):
    """Press Approve on each card that still looks open. Each must end up settled."""
    cards = [m for m in discord.messages.values() if "Approve" in str(m["components"])]
    for card in cards:
        for _ in range(2):  # the first press may only refresh the terms
            if "Approve" in str(card["components"]):
                await (await discord.click(int(card["channel_id"]) - 1, GM, card, "Approve")).answer()
        assert re.search("approved by|^Closed", text_of(card)), text_of(card)
    return len(cards)


async def test_nothing_shown_is_lost_and_nothing_is_half_applied(discord, any_url, tmp_path):
    rng, cards_caught_open, url = random.Random(5), 0, any_url
    for life in range(KILLS + 1):
        async with running(discord, tmp_path, database_url=typed(url)) as bot:
            for guild in GUILDS if life == 0 else ():
                await found(discord, guild)
            cards_caught_open += await settle_open_cards(discord)
            if life < KILLS:
                await (
                    await discord.slash(GUILD, PLAYER, "roll", what=str(1 + life % 200))
                ).answer()  # left open
                players = [asyncio.create_task(keep_playing(discord, guild, rng)) for guild in GUILDS]
                await asyncio.sleep(rng.uniform(0.02, 0.3))
                bot.kill()
                for player in players:
                    player.cancel()
                await asyncio.gather(*players, return_exceptions=True)
    stored = {guild: await ledger(url, guild) for guild in GUILDS}
    results = 0
    for call in discord.calls.values():
        for shown in map(text_of, call.shown):
            assert "went wrong" not in shown
            if number := re.search(r" · #(\d+)$", shown):
                entry = stored[int(call.payload["guild_id"])][int(number[1]) - 1]
                assert all(line in shown for line in (entry.text.title, *entry.text.lines))
                results += 1
    database, count = Database(url), "SELECT count(*) FROM requests WHERE status = 'approved'"
    approved = await database.read(lambda connection: connection.exec_driver_sql(count).scalar())
    await database.close()
    assert approved == sum(entry.approved_by is not None for entries in stored.values() for entry in entries)
    assert cards_caught_open >= KILLS and results > 2 * KILLS


@pytest.mark.parametrize("shown", [0, 4])
async def test_a_kill_in_a_bulk_approval_resolves_each_card_once(discord, any_url, tmp_path, shown):
    async with running(discord, tmp_path, database_url=typed(any_url)) as bot:
        await found(discord)
        for size in range(1, 11):
            await (await discord.slash(GUILD, PLAYER, "roll", what=str(size))).answer()
        listed = await (await discord.slash(GUILD, GM, "pending")).answer()
        await discord.click(GUILD, GM, listed, "Approve all")
        await eventually(lambda: sum("approved by" in text_of(m) for m in discord.messages.values()) >= shown)
        bot.kill()
    assert (await kinds(any_url)).count("roll") >= shown
    async with running(discord, tmp_path, database_url=typed(any_url)):
        if "Approve all" in str(listed["components"]):
            await (await discord.click(GUILD, GM, listed, "Approve all")).answer()
    assert (await kinds(any_url)).count("roll") == 10
