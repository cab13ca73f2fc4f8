"""The real `hearthkeeper run` process, with Discord and the database failing around it."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, contextmanager

import pytest

from tests.postgres import PASSWORD, typed
from tests.standin.process import eventually, running
from tests.standin.server import EPHEMERAL, TOKEN, text_of
from tests.standin.table import GM, GUILD, PLAYER, award, card, found, kinds, ledger


@pytest.fixture
async def bot(discord, url, tmp_path):
    async with running(discord, tmp_path) as process:
        await found(discord)
        yield process


@contextmanager
def locked(url):
    with closing(sqlite3.connect(url.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_twenty_mixed_clicks_give_one_outcome(discord, bot, url):
    asked = await card(discord)
    presses = [(GM, "Approve"), (GM, "Deny"), (PLAYER, "Withdraw"), (GM, "Approve")] * 5
    calls = [await discord.click(GUILD, who, asked, label) for who, label in presses]
    assert len({(await call.text()).partition("\n")[0] for call in calls}) == 1
    await eventually(lambda: sum("already settled" in str(call.shown) for call in calls) == 19)
    assert await kinds(url) == ["advance"] * ("approved by" in await calls[0].text())


async def test_an_interaction_delivered_twice_acts_once_even_across_a_restart(discord, url, tmp_path):
    async with running(discord, tmp_path):
        await found(discord)
        call = await discord.deliver(await award(discord))
        await call.answer()
    async with running(discord, tmp_path):
        await discord.deliver(call)
        assert "BP 1 → 2" in await (await award(discord)).text()
    assert len(call.shown) == 1 and await kinds(url) == ["award", "award"]
    assert discord.syncs == 1  # the commands had not changed


@pytest.mark.parametrize("faults", [["drop"], ["lose"], ["drop", "drop"], [10062]], ids=str)
async def test_a_result_is_shown_though_discord_fails_after_the_commit(discord, bot, url, faults):
    asked = await card(discord)
    discord.faults.extend(faults)
    await discord.click(GUILD, GM, asked, "Approve")
    await eventually(lambda: "approved by" in text_of(discord.messages[asked["id"]]))
    discord.faults.extend(faults)
    await award(discord)
    await eventually(lambda: "gets 1 BP" in str(discord.messages))
    assert await kinds(url) == ["advance", "award"]


async def test_the_next_click_shows_a_result_that_could_not_be_shown(discord, bot, url):
    asked = await card(discord)
    discord.faults.extend([10062, 50001, 10062])
    await discord.click(GUILD, GM, asked, "Approve")
    await eventually(lambda: not discord.faults)
    assert "waiting for a GM" in text_of(discord.messages[asked["id"]])
    *_, rolled = await ledger(url)
    assert rolled.text.title in await (await discord.click(GUILD, GM, asked, "Approve")).text()
    assert await kinds(url) == ["advance"]


async def test_slow_work_is_acknowledged_and_errors_stay_private(discord, bot, url):
    asked = await card(discord)
    await (await discord.slash(GUILD, GM, "campaign show")).answer()
    with locked(url):
        calls = [
            await award(discord),
            await award(discord, by=PLAYER),
            await discord.click(GUILD, GM, asked, "Deny"),
        ]
        assert (await (await discord.autocomplete(GUILD, PLAYER, "advance", "trait", "br")).answer())[
            "choices"
        ]
        await eventually(lambda: all(call.deferred for call in calls))
    result, refusal, denial = [await call.answer() for call in calls]
    assert "gets 1 BP" in text_of(result) and not result["flags"] & EPHEMERAL
    assert "Only a GM" in text_of(refusal) and refusal["flags"] & EPHEMERAL
    assert denial["id"] == asked["id"] and text_of(denial).startswith("Denied")


async def assert_outage_then_recovery(discord, words, recover):
    refusal = await (await award(discord)).answer()
    assert words in text_of(refusal) and refusal["flags"] & EPHEMERAL
    recover()
    assert "BP 0 → 1" in await (await award(discord)).text()


async def test_a_locked_database(discord, bot, url):
    other = sqlite3.connect(url.database, isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    await assert_outage_then_recovery(discord, "database is busy", other.close)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_database_that_cannot_grow(discord, bot):
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (20_000, usual[1]))
    await assert_outage_then_recovery(
        discord, "disk may be full", lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    )


async def test_an_unreachable_database_and_no_secret_in_the_log(discord, postgres, tmp_path):
    async with running(
        discord, tmp_path, database_url=typed(postgres.new_database()), log_level="DEBUG"
    ) as bot:
        await found(discord)
        postgres.stop()
        await assert_outage_then_recovery(discord, "can't reach the database", postgres.start)
        log = bot.output()
    assert "Traceback" in log and not any(secret in log for secret in (TOKEN, PASSWORD, "secret-"))


async def test_sigterm_finishes_what_is_in_flight(discord, bot, url):
    with locked(url):
        calls = [await award(discord) for _ in range(5)]
        await eventually(lambda: all(call.deferred for call in calls))
        bot.terminate()
        await eventually(lambda: "Stopping" in bot.output())
        assert "restarting" in await (await award(discord)).text()
    assert await asyncio.wait_for(bot.wait(), 20) == 0 and "Traceback" not in bot.output()
    assert all("gets 1 BP" in str(call.shown) for call in calls) and await kinds(url) == ["award"] * 5


async def test_a_flood_is_refused_and_others_go_ahead_of_it(discord, url, tmp_path):
    async with running(discord, tmp_path, commands_per_minute=30):
        await found(discord)
        with locked(url):
            flood = [await award(discord) for _ in range(100)]
            other = await discord.slash(GUILD, PLAYER, "character rename", name="CUJO")
            await flood[-1].answer()
        answers = [await call.text() for call in (*flood, other)]
    stored = await kinds(url)
    assert sum("a lot at once" in answer for answer in answers) == 100 - stored.count("award") > 60
    assert stored.index("character rename") <= 1


async def test_two_processes_start_on_an_empty_database_and_race_on_one_card(discord, blank_url, tmp_path):
    guilds = (GUILD, GUILD + (1 << 22))
    async with AsyncExitStack() as stack:
        shards = (
            running(discord, tmp_path, database_url=typed(blank_url), shard_count=2, shard_ids=[n])
            for n in (0, 1)
        )
        await asyncio.gather(*map(stack.enter_async_context, shards))
        for guild in guilds:
            await found(discord, guild)
            asked = await card(discord, guild)
            calls = [await discord.click(guild, GM, asked, "Approve", gateway=n % 2) for n in range(20)]
            assert len({(await call.text()) for call in calls}) == 1
            assert await kinds(blank_url, guild) == ["advance"]
    assert discord.syncs == 1
