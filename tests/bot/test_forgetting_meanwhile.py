"""`/forget-me` takes many steps, so other things happen in the middle of it."""

import asyncio

from hearthkeeper.bot.services import forgetting
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.storage import campaigns
from hearthkeeper.bot.storage.database import BUSY, Unavailable
from hearthkeeper.engine import Refusal
from tests.watching import privately


async def test_two_gms_who_leave_at_once_leave_one_behind(group):
    await group.start("v5", Ines="")
    await group.slash(group.gm, "campaign gm add", who=group.bob)
    services = group.env.bot.dispatcher.services
    callers = [
        Caller(number, "2026-01-01T00:00:00Z", gm.id, group.guild.id, group.channel.id)
        for number, gm in enumerate((group.gm, group.bob), 1)
    ]
    ends = await asyncio.gather(*(forgetting.forget(services, c) for c in callers), return_exceptions=True)
    assert sum(isinstance(end, Refusal) for end in ends) == 1
    [campaign] = await services.database.read(lambda c: campaigns.in_server(c, group.guild.id))
    assert len(campaign.gms.members) == 1


async def test_an_erasure_that_is_cut_short_says_how_to_finish_it(group, monkeypatch):
    async def busy():
        raise Unavailable(BUSY)

    await group.start("v5", Ines="")
    monkeypatch.setattr(group.env.bot.dispatcher.services.database, "scrub", busy)
    question = await group.slash(group.alice, "forget-me")
    answer = await group.alice.click(question.response, label="Forget me")
    assert "`/forget-me` again finishes it" in privately(answer)
