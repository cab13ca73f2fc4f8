"""Twelve tables at once over 2,000 characters, in the real process, with a kill in the middle."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from tests.postgres import typed
from tests.standin.night import LEAD, SEATS, move_in
from tests.standin.process import eventually, running
from tests.standin.server import text_of
from tests.standin.table import GUILD, ledger


async def answer(sending, expected):
    message = await (await sending).answer(seconds=60)
    assert expected in str(message), text_of(message)
    return message


def at_each(tables, step):
    return asyncio.gather(*map(step, tables))


async def open_and_ask(table):
    """Returns the table's cards, all still open."""
    await answer(table.run("session start", title=f"Game {table.number}", size=SEATS), "Join")
    for character in table.seats:
        await answer(table.play(character, "session join"), character)
    await answer(table.run("award bp", character="party", amount=2), "2 BP")
    asking = (
        answer(table.play(character, "advance", trait="Brawl", bet=2), "Approve") for character in table.seats
    )
    cards = await asyncio.gather(*asking)
    assert all(re.findall(r"<@(\d+)>", card["content"]) == [str(table.gm)] for card in cards)
    return cards


async def approve(table, card):
    """The first press may only bring the card up to date, or show what a killed process had stored."""
    for _ in range(2):
        if "Approve" in str(table.discord.messages[card["id"]]["components"]):
            await (await table.press(card, "Approve")).answer(seconds=60)
    assert f"approved by user{table.gm}" in text_of(table.discord.messages[card["id"]])


def spent_on(table, card):
    """The dice are honest. A success costs the bet, and a failure nothing."""
    result = text_of(table.discord.messages[card["id"]])
    return 2 if result.startswith("Success") else 0


async def bonus_points(table, character):
    sheet = await answer(table.run("sheet", character=character), character)
    return int(re.search(r"(\d+) BP", str(sheet))[1])


async def test_a_night_of_twelve_tables(discord, any_url, tmp_path):
    async with running(discord, tmp_path, database_url=typed(any_url)) as bot:
        tables = await move_in(discord, characters=2000, tables=12)
        cards = dict(zip(tables, await at_each(tables, open_and_ask), strict=True))

        async def approve_three(table):
            with suppress(ConnectionError, RuntimeError):  # the gateway has just gone
                for card in reversed(cards[table][2:]):
                    await approve(table, card)

        approving = at_each(tables, approve_three)
        await eventually(lambda: sum("approved by" in text_of(m) for m in discord.messages.values()) >= 15)
        bot.kill()
        approving.cancel()
        with suppress(asyncio.CancelledError):
            await approving

    async with running(discord, tmp_path, database_url=typed(any_url)):

        async def finish(table):
            for card in cards[table][1:]:
                await approve(table, card)
            await answer(table.run("session end", rewards=f"bp {10 + table.number}"), "BP")

        await at_each(tables, finish)
        prompt = await answer(tables[3].run("undo"), "ends")
        assert set(re.findall(r"Hero \d+", text_of(prompt))) == set(tables[3].seats)
        await (await tables[3].press(prompt, "Undo")).answer(2)
        await answer(tables[3].run("session end", rewards="bp 30"), "ends")
        await at_each(reversed(tables), lambda table: approve(table, cards[table][0]))
        await answer(discord.slash(GUILD, LEAD, "pending"), "No requests")
        for table in tables:
            for character, card in zip(table.seats, cards[table], strict=True):
                reward = 30 if table.number == 3 else 10 + table.number
                assert await bonus_points(table, character) == 2 + reward - spent_on(table, card), character
        assert await bonus_points(tables[0], "Hero 1") == 0  # whose player brought another character

    entries = await ledger(any_url)  # which replays it against the stored sheets
    approved = Counter(entry.approved_by for entry in entries if entry.approved_by)
    assert approved == {table.gm: SEATS for table in tables}
    sessions = {(entry.approved_by, entry.session) for entry in entries if entry.approved_by}
    assert len(sessions) == len({session for _, session in sessions}) == len(tables)
