"""Messages reach Discord once, despite a wrong clock, a lost answer or a long rate limit."""

import sys

import pytest

from tests.standin.process import eventually, running, skip_time
from tests.standin.server import text_of
from tests.standin.table import GM, GUILD, PLAYER, award, found

EXPIRED = 10062  # the interaction's answer is refused, so the bot posts in the channel instead


def showing(discord, words):
    return [message for message in discord.messages.values() if words in text_of(message)]


async def test_a_fast_clock_does_not_keep_a_form_from_opening(discord, url, tmp_path):
    discord.host_clock_ahead = 2.5
    async with running(discord, tmp_path):
        await (await discord.slash(GUILD, GM, "campaign create", name="Night Shift", system="wod")).answer()
        created = await (await discord.slash(GUILD, PLAYER, "character create", name="Cujo")).answer()
        press = await discord.click(GUILD, PLAYER, created, "Fill in the sheet")
        answer = await press.answer()
    assert answer.get("title") == "Cujo", text_of(answer)
    assert not press.deferred


async def test_a_fast_clock_does_not_defer_an_award(discord, url, tmp_path):
    discord.host_clock_ahead = 2.5
    async with running(discord, tmp_path):
        await found(discord)
        call = await award(discord)
        assert "gets 1 BP" in await call.text()
    assert not call.deferred


async def test_a_post_whose_answer_is_lost_appears_once(discord, url, tmp_path):
    async with running(discord, tmp_path):
        await found(discord)
        discord.faults.extend([EXPIRED, "lose"])
        await discord.slash(GUILD, PLAYER, "advance", trait="Brawl")
        await eventually(lambda: len(discord.posts) == 2)
        [card] = showing(discord, "waiting for a GM")
        assert discord.posts[0]["nonce"] == discord.posts[1]["nonce"]
        assert "approved by" in await (await discord.click(GUILD, GM, card, "Approve")).text()

        # Another message needs another nonce, or Discord would drop it as a repeat.
        discord.faults.append(EXPIRED)
        await award(discord)
        await eventually(lambda: showing(discord, "gets 1 BP"), seconds=10)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGUSR1")
async def test_a_long_global_rate_limit_is_waited_out(discord, url, tmp_path):
    async with running(discord, tmp_path, skips_time=True) as bot:
        await found(discord)
        discord.rate_limit = 100
        discord.faults.append(EXPIRED)
        await award(discord)
        await eventually(lambda: "Global rate limit has been hit" in bot.output())
        for _ in range(2):
            await skip_time(bot, tmp_path, 40)
            await (await discord.slash(GUILD, GM, "campaign show")).answer()  # interactions are exempt
        assert discord.rate_limited == 1, "the bot asked again before the time was up"

        discord.rate_limit = 0
        await skip_time(bot, tmp_path, 40)
        await eventually(lambda: showing(discord, "BP 0 → 1"), seconds=10)
        discord.faults.append(EXPIRED)
        await award(discord)
        await eventually(lambda: showing(discord, "BP 1 → 2"), seconds=10)
    assert len(discord.posts) == 2
