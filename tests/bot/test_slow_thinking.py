"""A use case that thinks for long gives up SQLite's lock, and starts again if it is overtaken meanwhile."""

import asyncio
import itertools
import threading
from contextlib import asynccontextmanager

import pytest

from hearthkeeper.bot.services import asking, campaigns, deciding
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.services.runner import Services
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.engine.systems import GAMES
from hearthkeeper.host.doctor import ledger_faults

GM, PLAYER = 1, 2
OURS, THEIRS = 10, 20
IDS = itertools.count(100)
HUNG = 20  # seconds, after which a test fails rather than hang


def caller(user=GM, server=OURS):
    return Caller(next(IDS), "2026-03-01T20:15:00Z", user, server, server + 1, manages_channels=True)


class HeldDice:
    """Eights, which don't land while they are held."""

    def __init__(self):
        self.rolled = 0
        self.thrown = threading.Event()
        self.may_land = threading.Event()
        self.may_land.set()

    def randint(self, low, high):
        self.thrown.set()
        self.may_land.wait()
        self.rolled += 1
        return 8


@pytest.fixture
async def processes(url):
    """Two on one file. Each server has a Cujo with 3 BP."""
    dice = HeldDice()
    both = [Services(Database(url), GAMES, dice) for _ in range(2)]
    for server in (OURS, THEIRS):
        await both[0].write(caller(GM, server), campaigns.create, "Night Shift", "wod")
        await both[0].write(caller(PLAYER, server), asking.submit, "character create", {"name": "Cujo"})
        await award(both[0], 3, server)
    yield both
    assert await both[0].database.read(lambda c: list(ledger_faults(c))) == []
    for services in both:
        await services.database.close()


async def award(services, amount, server=OURS):
    options = {"character": "Cujo", "pool": "bp", "amount": amount}
    await asyncio.wait_for(services.write(caller(GM, server), asking.submit, "award", options), HUNG)


async def cujo(services, server=OURS):
    return await services.read(
        caller(GM, server), lambda tx: tx.decide(lambda table: table.character("Cujo"))
    )


@asynccontextmanager
async def slow_approval(services):
    """Inside, an Approve for two dice and 1 BP is stuck on its first die. Afterwards it has finished."""
    asked = await services.write(caller(PLAYER), asking.submit, "advance", {"trait": "Brawl", "bet": 1})
    card = asked.views.own.card
    services.dice.may_land.clear()
    approving = asyncio.create_task(
        services.write(caller(), deciding.approve, card.id, card.shown.fingerprint)
    )
    try:
        assert await asyncio.to_thread(services.dice.thrown.wait, HUNG)
        yield
    finally:
        services.dice.may_land.set()
        decision = await approving
    assert decision.card.status == "approved"


@pytest.mark.parametrize("other", [0, 1], ids=["same process", "another process"])
async def test_another_server_writes_while_a_use_case_thinks(processes, other):
    services = processes[0]
    async with slow_approval(services):
        await award(processes[other], 5, THEIRS)
        assert (await cujo(services, THEIRS)).pool("bp") == 8
    ours = await cujo(services)
    assert (ours.rating("Brawl"), ours.pool("bp"), services.dice.rolled) == (1, 2, 2)


async def test_an_overtaken_use_case_starts_again_and_loses_nothing(processes):
    services, other = processes
    async with slow_approval(services):
        await award(other, 5)
    ours = await cujo(services)
    assert (ours.rating("Brawl"), ours.pool("bp")) == (1, 3 + 5 - 1)


async def test_an_overtaken_use_case_rolls_no_die_twice(processes):
    services, other = processes
    async with slow_approval(services):
        await award(other, 5)
    assert services.dice.rolled == 2


async def test_starting_over_for_another_sheet_rolls_no_die_twice(processes):
    services = processes[0]
    faces = []

    async def roll_and_then_look(tx):
        def decide(table):
            faces.append(tx.dice.randint(1, 10))
            return table.character("Cujo")

        await tx.decide(decide)

    await services.write(caller(), roll_and_then_look)
    assert len(faces) > 1 and services.dice.rolled == 1


async def test_a_sheet_does_not_wait_behind_whole_campaigns(processes):
    services = processes[0]
    async with (
        asyncio.timeout(HUNG),
        services.turn_for_an_archive(caller(server=OURS)),
        services.turn_for_an_archive(caller(server=THEIRS)),
        services.turn_for_a_file(caller()),
    ):
        await award(services, 5)
    assert (await cujo(services)).pool("bp") == 8
