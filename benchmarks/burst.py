"""2,000 awards at once, from 400 servers."""

import asyncio
import sqlite3
import time
from contextlib import closing
from typing import NamedTuple

from sqlalchemy import func, select

from hearthkeeper.bot.storage import schema
from hearthkeeper.bot.storage.database import Database
from tests.standin.server import DEADLINE

from .campaigns import guild_of, small_play
from .table import row

SERVERS = range(1, 401)
AWARDS_EACH = 5
GIVE_UP_AFTER = 10  # seconds in which nothing more is shown


class Burst(NamedTuple):
    seconds: float
    shown: int
    late: int
    deferred: int
    lost: int

    @property
    def counts(self):
        return f"{self.shown} shown, {self.late} late, {self.deferred} deferred, {self.lost} lost"


def gm_of(server):
    return 1000 + server


def burst_plays():
    return [(small_play(gm_of(server)), guild_of(server)) for server in SERVERS]


async def awards_in_ledger(url):
    database = Database(url)
    count = select(func.count()).where(schema.ledger.c.kind == "award")
    stored = await database.read(lambda connection: connection.scalar(count))
    await database.close()
    return stored


async def awards_in_bare_bot(folder):
    with closing(sqlite3.connect(folder / "bare.db")) as database:
        return database.execute("SELECT count(*) FROM awards").fetchone()[0]


async def wait_for_answers(calls):
    """A call that missed the deadline is never answered."""
    began = time.perf_counter()
    while True:
        await asyncio.sleep(0.25)
        now = time.perf_counter()
        waiting = any(not call.shown and (call.deferred or now - call.sent <= DEADLINE) for call in calls)
        if not waiting or now - max(began, *(call.shown_at for call in calls)) > GIVE_UP_AFTER:
            return


async def burst(bot, count_stored):
    """Each server's own GM sends five awards, without waiting for any answer."""
    before = await count_stored()
    began = time.perf_counter()
    calls = [
        await bot.discord.slash(guild_of(server), gm_of(server), bot.award_command, character="Cujo")
        for _ in range(AWARDS_EACH)
        for server in SERVERS
    ]
    await wait_for_answers(calls)
    shown = sum("gets 1 BP" in str(call.shown) for call in calls)
    stored = await count_stored() - before
    return Burst(
        seconds=max(call.shown_at for call in calls) - began,
        shown=shown,
        late=sum(call.acknowledged is None for call in calls),
        deferred=sum(call.deferred for call in calls),
        lost=max(0, shown - stored),
    )


async def compare_bursts(ours, url, baseline, raw, prefix=""):
    bursts = [
        await burst(ours, lambda: awards_in_ledger(url)),
        await burst(baseline, lambda: awards_in_bare_bot(baseline.folder)),
        await burst(raw, lambda: awards_in_bare_bot(raw.folder)),
    ]
    our_burst, baseline_burst, _ = bursts
    ratio = f"{our_burst.seconds / baseline_burst.seconds:.2f}×"
    if min(our_burst.shown, baseline_burst.shown) < len(SERVERS) * AWARDS_EACH:
        ratio += "; not comparable, since some were never shown"
    row(
        f"{prefix}2,000 awards at once, time to show all",
        *(f"{each.seconds:.2f} s" for each in bursts),
        ratio,
    )
    verdict = "some late or lost" if our_burst.late or our_burst.lost else "none late or lost"
    row(f"{prefix}2,000 awards at once, answers", *(each.counts for each in bursts), verdict)
