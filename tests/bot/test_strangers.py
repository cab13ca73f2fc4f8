"""Hosting for people whom the host does not know: their data, and what they may send."""

import gzip
import json

from hearthkeeper.host.doctor import ledger_faults
from tests.group import labels, open_group, refusal, said

DAY = 86400


async def forget(group, who):
    asked = await group.slash(who, "forget-me")
    return await who.click(asked.response, label=labels(asked)[0]) if labels(asked) else asked


async def test_forget_me_leaves_no_trace_and_a_ledger_that_replays(any_url):
    async with open_group(any_url) as group:
        await group.start("wod", Cujo="Brawl 2", Mara="")
        await group.play(group.alice, "advance", trait="Brawl", dice=[1])
        await group.do(group.alice, "roll", what="3")
        assert "GM" in refusal(await forget(group, group.gm))
        assert "Done" in said(await forget(group, group.alice))
        stored = str(await group.stored())
        assert str(group.alice.id) not in stored and "alice" not in stored and str(group.bob.id) in stored
        assert await group.env.bot.database.read(lambda c: list(ledger_faults(c))) == []
        assert "Brawl" in await group.sheet("Cujo")
        await group.slash(group.gm, "character transfer", character="Cujo", player=group.cara)
        assert "Cujo" in said(await group.do(group.cara, "sheet"))


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(group):
    await group.start("wod", Cujo="")
    await group.env.advance_time(31 * DAY)
    await group.env.bot.get_guild(group.guild.id).leave()
    await group.env.advance_time(29 * DAY)
    assert "Cujo" in str(await group.stored())
    await group.env.advance_time(DAY + 7200)
    assert not any(await group.stored())


async def test_a_server_that_is_back_keeps_its_data(group):
    await group.start("wod", Cujo="")
    await group.env.bot.timed_jobs.note_departure(group.guild.id, left=True)
    await group.env.advance_time(31 * DAY)
    assert "Cujo" in await group.sheet("Cujo")


async def test_a_deleted_channel_and_role_can_be_taken_off(group):
    await group.start("wod")
    role, side = group.guild.create_role("Keepers"), group.guild.create_text_channel("side")
    await group.do(group.gm, "campaign gm add", who=role)
    await group.slash(group.gm, "campaign link", where=side, name="Night Shift")
    await group.env.bot.get_channel(side.id).delete()
    await group.env.bot.get_guild(group.guild.id).get_role(role.id).delete()
    for command, option, id in (
        ("campaign unlink", "channel", side.id),
        ("campaign gm remove", "gone", role.id),
    ):
        assert str(id) in await group.choices(group.gm, command, option)
        await group.do(group.gm, command, **{option: str(id)})
        assert str(id) not in said(await group.slash(group.gm, "campaign show"))


async def test_one_player_cannot_fill_the_campaign(group):
    await group.start("wod")
    made = [await group.do(group.alice, "character create", name=f"Clone {n}") for n in range(6)]
    assert ["Approve" in labels(message) for message in made] == [False] * 5 + [True]


async def test_bombs_are_refused(group):
    lists = b'{"format":1,"ledger":[' + b"[]," * 20_000_000 + b"[]]}"
    assert await group.refused(group.gm, "campaign import", file=("c.json.gz", gzip.compress(lists, 1)))
    await group.start("wod")
    for data in (b"(" * 100_000 + b",1\n", b"[" * 100_000, json.dumps({"a": [[]] * 3_000_000}).encode()):
        assert await group.refused(group.alice, "character import", file=("c.csv", data))
