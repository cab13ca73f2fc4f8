"""Threads, forums, uploads and crowds: where Discord's own rules shape what the bot must do."""

import asyncio
import re

import pytest

from tests.group import labels, said
from tests.watching import SteadyDice, channel_text, decide_from_pending, open_thread, privately, read

DAY = 86400
RULES_THAT_EXTEND = b"""
name = "Long Roads"
extends = "hearth"
"""
RULES_OF_THEIR_OWN = b"""
name = "Salt and Rope"

[develop]
die = 100
gain = "1d3"

[categories.skill]
cap = 99
costs.roll = "current"
bases.5 = ["Dodge"]
"""


def shut_the_bot_out(group, thread):
    for path in (f"/channels/{thread.id}/messages", f"/channels/{thread.id}/messages/*"):
        group.env.inject_error("*", path, status=403, code=50001, message="Missing Access", times=None)


@pytest.mark.parametrize("verdict", ["Approve", "Deny"])
async def test_a_decision_that_cannot_reach_a_private_thread_is_told_to_the_gm_and_the_asker(group, verdict):
    await group.start("v5", Ines="", Casimir="")
    await group.do(group.gm, "award xp", character="party", amount=3)
    thread = await open_thread(group, group.channel, "aside", private_to=[group.alice])
    shut_the_bot_out(group, thread)
    await group.do(group.alice, "advance", where=thread, trait="Occult", reason="the black book")
    earlier = len(group.channel.history(viewer=group.bob))
    decided = await decide_from_pending(group, "Occult", verdict)
    assert re.search(r"(could not|couldn't|cannot|can't) ", privately(decided)), privately(decided)
    [ping] = group.channel.history(viewer=group.bob)[earlier:]
    assert group.alice.mention in ping.content
    assert group.pinged()[-1] == group.alice.id
    assert not re.search(r"Occult|black book|\bXP|approved|denied", said(ping), re.IGNORECASE)
    assert "Occult" in privately(await group.slash(group.alice, "history"))


async def test_a_decision_that_reaches_its_private_thread_leaves_the_parent_channel_alone(group):
    await group.start("v5", Ines="", Casimir="")
    await group.do(group.gm, "award xp", character="party", amount=3)
    thread = await open_thread(group, group.channel, "aside", private_to=[group.alice])
    await group.do(group.alice, "advance", where=thread, trait="Occult")
    before = channel_text(group.channel, group.bob)
    await decide_from_pending(group, "Occult")
    assert "approved by" in channel_text(thread, group.alice)
    assert channel_text(group.channel, group.bob) == before


@pytest.fixture
async def posts(group):
    """Two posts of one forum, with a campaign made in the first."""
    forum = group.guild.create_forum_channel("games")
    group.env.inject_error("POST", f"/channels/{forum.id}/messages", status=400, code=50008, times=None)
    first = await open_thread(group, forum, "Night Shift")
    second = await open_thread(group, forum, "Day Shift")
    group.channel = first
    await group.start("v5", Ines="")
    return first, second


async def test_a_campaign_made_in_a_forum_post_claims_only_that_post(group, posts):
    first, second = posts
    assert "Ines" in await read(group, group.alice, "party", where=first)
    assert "/campaign create" in await group.refused(group.alice, "party", where=second)


async def test_each_post_of_a_forum_can_hold_its_own_campaign(group, posts):
    first, second = posts
    await group.do(group.gm, "campaign create", where=second, name="Day Shift", system="wod")
    await group.do(group.alice, "character create", where=second, name="Mara")
    for post, own, other in ((first, "Ines", "Mara"), (second, "Mara", "Ines")):
        party = await read(group, group.alice, "party", where=post)
        assert own in party
        assert other not in party


async def test_the_calendar_starts_a_session_in_the_campaigns_forum_post(group, posts):
    first, second = posts
    await group.do(group.gm, "award xp", character="Ines")
    await group.do(group.gm, "campaign set", option="session_every", value="1d")
    await group.env.advance_time(DAY + 3700)
    await asyncio.sleep(0)
    assert "Session 2" in channel_text(first, group.alice)
    assert "Session 2" not in channel_text(second, group.alice)


async def test_an_archived_thread_can_be_the_approvals_channel(group):
    await group.start("wod", Ines="")
    desk = await open_thread(group, group.guild.create_text_channel("backstage"), "desk")
    group.env.backend.edit_channel(desk.id, {}, thread_metadata={"archived": True})
    await group.env.settle()
    assert group.env.bot.get_channel(desk.id) is None
    await group.do(group.gm, "campaign channel", purpose="approvals", channel=desk)
    await group.slash(group.alice, "advance", trait="Brawl")
    card = desk.history(viewer=group.gm)[-1]
    assert "Brawl" in said(card)
    assert "Approve" in labels(card)


@pytest.mark.parametrize(
    ("title", "name"), [("Çelik Öz.csv", "Çelik Öz"), ("Çelik Öz", "Çelik Öz"), ("Dr. Öz", "Dr. Öz")]
)
async def test_a_character_is_named_by_its_files_title(group, monkeypatch, title, name):
    """Discord strips a filename down to ASCII, and keeps what it was in `title`."""
    store = group.env.backend.cdn.store_attachment
    await group.start("v5")
    with monkeypatch.context() as patch:
        patch.setattr(
            group.env.backend.cdn, "store_attachment", lambda *file: store(*file) | {"title": title}
        )
        await group.do(group.alice, "character import", file=("elik_z.csv", b"Trait,Rating\nBrawl,2\n"))
    assert [who["name"] for who in (await group.export())["characters"]] == [name]


@pytest.fixture
async def gms(group):
    """A hundred GMs, whose names are as long as Discord allows."""
    await group.start("wod", Ines="")
    others = [group.member(f"storyteller-of-the-long-night-{number:02}") for number in range(1, 100)]
    for member in others:
        await group.do(group.gm, "campaign gm add", who=member)
    return [group.gm, *others]


async def test_a_campaign_takes_a_hundred_gms_and_shows_them_all(group, gms):
    assert "100" in await group.refused(group.gm, "campaign gm add", who=group.bob)
    shown = await read(group, group.alice, "campaign show")
    assert "Night Shift" in shown
    assert [gm.name for gm in gms if gm.name not in shown] == []


async def test_a_card_pings_each_of_a_hundred_gms_once(group, gms):
    earlier_pings = len(group.pinged())
    earlier_posts = len(group.channel.history())
    card = await group.do(group.alice, "advance", trait="Brawl")
    assert sorted(group.pinged()[earlier_pings:]) == sorted(gm.id for gm in gms)
    contents = [message.content for message in group.channel.history()[earlier_posts:]]
    assert all(len(content) <= 2000 for content in contents)
    assert [gm.name for gm in gms if gm.mention not in "".join(contents)] == []
    assert "approved by" in await group.approve(card, 8, by=gms[-1])


async def assert_an_expedition_holds_checks_back(group):
    group.dice.afterwards = SteadyDice(85)
    await group.do(group.alice, "character create", name="Ines", traits="Dodge 40")
    await group.do(group.gm, "phase expedition")
    await group.do(group.gm, "tick", character="Ines", trait="Dodge")
    assert "/phase hearth" in await group.refused(group.alice, "develop")
    assert "GM" in await group.refused(group.alice, "phase hearth")
    await group.do(group.gm, "phase hearth")
    assert "Dodge 40 → " in await group.play(group.alice, "develop")


async def test_phases_work_in_call_of_cthulhu(group):
    await group.start("coc7")
    await assert_an_expedition_holds_checks_back(group)


async def adopt(group, rules):
    shown = await group.slash(group.gm, "rules import", file=("rules.toml", rules))
    assert "Adopt" in labels(shown), said(shown)
    await group.gm.click(shown.response, label="Adopt")


async def test_phases_work_under_uploaded_rules_that_extend_a_game(group):
    await group.start("custom")
    await adopt(group, RULES_THAT_EXTEND)
    await assert_an_expedition_holds_checks_back(group)


async def test_phases_work_under_uploaded_rules_that_never_mention_them(group):
    await group.start("custom")
    await adopt(group, RULES_OF_THEIR_OWN)
    await assert_an_expedition_holds_checks_back(group)
