"""Simultaneous use cases, on both databases, through two connections as two processes would have."""

import asyncio
import itertools
import random
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import DBAPIError

from hearthkeeper.bot.services import archives, asking, campaigns, composing, deciding, desk, history, undoing
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.services.runner import Services
from hearthkeeper.bot.services.wishes import Wish
from hearthkeeper.bot.storage import entries
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.schema import metadata
from hearthkeeper.engine import Refusal
from hearthkeeper.engine.secrecy.reader import A_GM
from hearthkeeper.engine.systems import GAMES
from hearthkeeper.host.doctor import ledger_faults

BIG = 2**62  # Discord's ids need 64 bits
GM_ROLE, PLAYER = BIG + 1, BIG + 2
IDS = itertools.count(BIG + 100)


def caller(user=None, channel=BIG):
    """The player, or else a GM who has not been seen before."""
    id, roles = next(IDS), frozenset() if user else frozenset([GM_ROLE])
    return Caller(id, "2026-03-01T20:15:00Z", user or id, BIG, channel, roles, manages_channels=True)


class Eights:
    rolled = 0

    def randint(self, low, high):
        self.rolled += 1
        return 8


class Hosts:
    def __init__(self, url):
        self.dice = Eights()
        self.processes = [Services(Database(url), GAMES, self.dice) for _ in range(2)]
        self.turns = itertools.cycle(self.processes)

    def write(self, use_case, *args, user=None, who=None):
        return next(self.turns).write(who or caller(user), use_case, *args)

    def award(self, amount=1, who=None):
        return self.write(
            asking.submit, "award", {"character": "Cujo", "pool": "bp", "amount": amount}, who=who
        )

    async def card(self, trait, **options):
        return (
            await self.write(asking.submit, "advance", {"trait": trait, **options}, user=PLAYER)
        ).views.own.card

    async def cujo(self):
        return await self.write(lambda tx: tx.decide(lambda table: table.character("Cujo")))


@pytest.fixture
async def hosts(any_url):
    hosts = Hosts(any_url)
    await hosts.write(campaigns.create, "Night Shift", "wod", campaigns.Gm(GM_ROLE, is_role=True))
    await hosts.write(asking.submit, "character create", {"name": "Cujo"}, user=PLAYER)
    yield hosts
    assert await hosts.processes[0].database.read(lambda c: list(ledger_faults(c))) == []
    for services in hosts.processes:
        await services.database.close()


@pytest.mark.parametrize("seed", range(3))
async def test_twenty_clicks_give_one_outcome(hosts, seed):
    card = await hosts.card("Brawl")
    clicks = [hosts.write(deciding.approve, card.id, card.shown.fingerprint) for _ in range(10)]
    clicks += [hosts.write(deciding.deny, card.id) for _ in range(5)]
    clicks += [hosts.write(deciding.withdraw, card.id, user=PLAYER) for _ in range(5)]
    random.Random(seed).shuffle(clicks)
    decisions = await asyncio.gather(*clicks)
    [status] = {decision.card.status for decision in decisions}
    assert sorted(decision.event for decision in decisions) == ["closed"] + ["nothing"] * 19
    assert hosts.dice.rolled == (await hosts.cujo()).rating("Brawl") == (status == "approved")


async def test_two_cards_cannot_spend_the_same_points(hosts):
    await hosts.award(3)
    cards = [await hosts.card(trait, bet=3) for trait in ("Brawl", "Drive")]
    decisions = await asyncio.gather(
        *(hosts.write(deciding.approve, c.id, c.shown.fingerprint) for c in cards)
    )
    assert sorted(decision.card.status for decision in decisions) == ["approved", "lapsed"]
    assert hosts.dice.rolled == 4 and (await hosts.cujo()).pool("bp") == 0


async def test_simultaneous_awards_all_count(hosts):
    await asyncio.gather(*(hosts.award() for _ in range(50)))
    assert (await hosts.cujo()).pool("bp") == 50


async def test_an_interaction_delivered_twice_acts_once(hosts):
    same = caller()
    results = await asyncio.gather(hosts.award(who=same), hosts.award(who=same), return_exceptions=True)
    assert sum(isinstance(result, asking.DeliveredTwice) for result in results) == 1
    assert (await hosts.cujo()).pool("bp") == 1


async def test_one_name_and_one_channel_go_to_one_of_those_who_race_for_them(hosts):
    names = [
        hosts.write(asking.submit, "character create", {"name": name}) for name in ("Élan", "éLAN", "élan\0")
    ]
    places = [hosts.write(campaigns.create, f"C{n}", "wod", who=caller(channel=BIG + 9)) for n in range(3)]
    results = await asyncio.gather(*names, *places, return_exceptions=True)
    assert [sum(isinstance(r, Refusal) for r in part) for part in (results[:3], results[3:])] == [2, 2]


async def test_a_failure_half_way_leaves_nothing_and_the_card_open(hosts, monkeypatch):
    card = await hosts.card("Brawl")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(entries, "append", lambda *_: 1 / 0)
        await hosts.write(deciding.approve, card.id, card.shown.fingerprint)
    assert (await hosts.cujo()).rating("Brawl") == 0
    assert (await hosts.write(deciding.approve, card.id, card.shown.fingerprint)).result.views.own.dice == (
        8,
    )


async def test_history_undo_export_import_and_delete(hosts):
    services = hosts.processes[0]
    await hosts.award(2)
    offer = await services.read(caller(), undoing.offer_undo, None)
    await hosts.write(undoing.undo, offer.entry, offer.fingerprint)
    page = await services.read(caller(), history.search, A_GM, "Cujo", None, 1)
    assert [(each.entry.id, each.undone_by) for each in page.entries] == [(3, None), (2, 3), (1, None)]
    export = await services.read(caller(), archives.export, 10**7)
    deleted = await hosts.write(archives.begin_deleting, export.campaign.entries)
    await archives.finish_deleting(services.database, deleted.id)
    assert (
        await services.database.read(lambda c: c.exec_driver_sql("SELECT count(*) FROM ledger").scalar()) == 0
    )
    staged = await archives.stage_import(services, caller(), export.file.data)
    await hosts.write(archives.bring_into_play, staged, None, campaigns.Gm(GM_ROLE, is_role=True))
    assert (await services.read(caller(), archives.export, 10**7)).file == export.file


@pytest.mark.parametrize("statement", ["UPDATE ledger SET kind = 'x'", "DELETE FROM ledger"])
async def test_the_database_itself_keeps_the_ledger_append_only(hosts, statement):
    with pytest.raises(DBAPIError, match="append-only"):
        await hosts.processes[0].database.write(0, lambda c: c.exec_driver_sql(statement))


async def test_the_migrations_give_the_schema_that_the_code_uses(hosts):
    assert (
        await hosts.processes[0].database.read(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
        == []
    )


async def test_ten_presses_on_one_award_pay_it_once(hosts):
    def no_inputs(table, action):
        return []

    gm = caller()
    drafted = await hosts.write(composing.begin, Wish("award", "desk", [1]), no_inputs, who=gm)
    seen = drafted.composition.preview.fingerprint
    presses = (
        hosts.write(composing.send, drafted.id, seen, no_inputs, who=replace(gm, interaction_id=next(IDS)))
        for _ in range(10)
    )
    answers = await asyncio.gather(*presses, return_exceptions=True)
    assert sorted(type(answer).__name__ for answer in answers) == ["DraftGone"] * 9 + ["Sent"]
    assert (await hosts.cujo()).pools == {"bp": 1}


async def test_five_gms_end_a_session_once(hosts):
    await hosts.award()
    changes = await asyncio.gather(*(hosts.write(desk.end_session, 1) for _ in range(5)))
    assert sum(change is not None for change in changes) == 1
