"""kill -9 at random moments in busy play. HEARTHKEEPER_KILLS sets how often; CI asks for 200."""

import asyncio
import os
import random
import re
import sqlite3
from contextlib import closing, suppress

from tests.standin.process import running
from tests.standin.server import text_of
from tests.standin.table import GM, GUILD, PLAYER, found, ledger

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


async def test_nothing_shown_is_lost_and_nothing_is_half_applied(discord, url, tmp_path):
    rng, cards_caught_open = random.Random(5), 0
    for life in range(KILLS + 1):
        async with running(discord, tmp_path) as bot:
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
    with closing(sqlite3.connect(url.database)) as database:
        [(approved,)] = database.execute("SELECT count(*) FROM requests WHERE status = 'approved'")
    assert approved == sum(entry.approved_by is not None for entries in stored.values() for entry in entries)
    assert cards_caught_open >= KILLS and results > 2 * KILLS
