"""The queue, where things go, awards, time and plans."""

import asyncio

import discord
import pytest

from tests.group import labels, pick, refusal, said

SKILLS = ["Brawl", "Drive", "Occult", "Stealth", "Medicine"]


@pytest.fixture
async def coterie(group):
    await group.start("v5", Cujo="", Mara="", **{"Arendt, George": ""})
    await group.do(group.gm, "award xp", character="party", amount=15)
    return group


async def fifteen(group):
    return [
        await group.do(player, "advance", trait=skill, reason=f"for {skill}")
        for player in (group.alice, group.bob, group.cara)
        for skill in SKILLS
    ]


async def purchases(group):
    return [entry for entry in (await group.export())["ledger"] if entry["kind"] == "advance"]


def last(channel, viewer):
    return said(channel.history(viewer=viewer)[-1])


async def test_fifteen_cards_take_two_actions(group, coterie):
    await fifteen(group)
    listed = await group.slash(group.gm, "pending")
    assert "for Medicine" in said(listed) and "3 XP" in said(listed)
    await group.gm.click(listed.response, label="Approve all")
    assert len(await purchases(group)) == 15
    assert not any("Approve" in labels(m) for m in group.channel.history(viewer=group.bob))


async def test_two_gms_approving_overlapping_sets_resolve_each_card_once(group, coterie):
    second = group.member("second")
    await group.do(group.gm, "campaign gm add", who=second)
    await fifteen(group)
    mine, theirs = [await group.slash(gm, "pending") for gm in (group.gm, second)]
    await pick(group.gm, mine, "Approve", *range(1, 9))
    await pick(second, theirs, "Approve", *range(5, 13))
    assert len(await purchases(group)) == 12
    await pick(group.gm, await group.slash(group.gm, "pending"), "Deny", 1, 2, 3)
    assert len(await purchases(group)) == 12 and not labels(await group.slash(group.gm, "pending"))


async def test_stepping_through_takes_one_press_each(group, coterie):
    for skill in SKILLS[:3]:
        await group.do(group.alice, "advance", trait=skill)
    shown = (
        await group.gm.click((await group.slash(group.gm, "pending")).response, label="One by one")
    ).response
    for label in ("Approve", "Deny", "Approve"):
        shown = (await group.gm.click(shown, label=label)).response
    assert len(await purchases(group)) == 2 and "Approve" not in labels(shown)


async def test_cards_on_the_same_points_say_so_and_a_changed_one_stays_open(group):
    await group.start("wod", Cujo="")
    await group.do(group.gm, "award bp", character="Cujo", amount=2)
    await group.do(group.alice, "advance", trait="Brawl")
    assert "same" in said(await group.do(group.alice, "advance", trait="Drive"))
    listed = await group.slash(group.gm, "pending")
    assert "same" in said(listed)
    group.dice.faces.extend([8, 8, 8])
    assert "Drive" in said(await group.gm.click(listed.response, label="Approve all"))
    assert len(await purchases(group)) == 1 and "Drive" in said(await group.slash(group.gm, "pending"))


async def test_cards_and_copies_go_where_the_gm_says(group, coterie):
    desk, log = map(group.guild.create_text_channel, ("desk", "log"))
    await group.do(group.gm, "campaign channel", purpose="approvals", channel=desk)
    await group.do(group.gm, "campaign channel", purpose="log", channel=log)
    told = await group.slash(group.alice, "advance", trait="Brawl")
    card = desk.history(viewer=group.gm)[-1]
    assert str(card.id) in said(told) and told.response.ephemeral
    await group.approve(card)
    assert "approved by" in last(group.channel, group.alice) and "Brawl" in last(log, group.alice)
    await group.env.bot.get_channel(desk.id).delete()
    stayed = await group.slash(group.alice, "advance", trait="Drive")
    shown = group.channel.history(viewer=group.gm)[-2:]
    assert any("Approve" in labels(m) for m in shown), said(stayed)
    assert any("/campaign channel" in said(m) for m in shown)


async def test_a_channel_that_is_closed_to_the_bot_is_refused(group, coterie):
    closed = {group.guild.default_role: discord.PermissionOverwrite(send_messages=False, view_channel=False)}
    closed[group.gm] = discord.PermissionOverwrite(view_channel=True)
    shut = group.guild.create_text_channel("shut", overwrites=closed)
    [own] = (role for role in group.env.bot.get_guild(group.guild.id).me.roles if not role.is_default())
    assert not own.permissions.administrator
    assert "View Channel" in await group.refused(group.gm, "campaign channel", purpose="log", channel=shut)


@pytest.mark.parametrize(("pings", "count"), [("each", 3), ("first", 1), ("off", 0)])
async def test_pings(group, coterie, pings, count):
    await group.do(group.gm, "campaign set", option="pings", value=pings)
    before = group.pinged().count(group.gm.id)
    for skill in SKILLS[:3]:
        await group.do(group.alice, "advance", trait=skill)
    assert group.pinged().count(group.gm.id) - before == count


async def test_one_award_rewards_several_or_nobody(group, coterie):
    both = said(await group.do(group.gm, "award xp", character="Cujo 2, Mara 1"))
    assert "Cujo: XP 15 → 17" in both and "Mara: XP 15 → 16" in both
    assert "15 → 16" in said(await group.do(group.gm, "award xp", character="Arendt, George"))
    assert "Mara" in await group.refused(group.gm, "award xp", character="Cujo, Maar")
    shared = said(await group.do(group.gm, "award xp", character="party", amount=11, split=True))
    assert "17 → 20" in shared and "2 left over" in shared


async def test_a_claim_waits_and_a_late_joiner_catches_up(group, coterie):
    await group.play(group.alice, "advance", trait="Brawl")
    assert "12 → 14" in await group.play(group.alice, "claim", amount=2, reason="the heist")
    assert "17 XP earned in all" in said(await group.do(group.bob, "party"))
    assert "17 XP earned in all" in await group.sheet("Cujo")
    await group.do(group.gm, "character create", name="Late", player=group.member("dan"))
    assert "0 → 15" in said(await group.do(group.gm, "award catch-up", character="Late"))


async def test_refresh_lifts_one_characters_wait(group):
    await group.start("wod", Cujo="", Mara="")
    for player in (group.alice, group.bob):
        await group.play(player, "advance", trait="Brawl", dice=[1])
    await group.do(group.gm, "character refresh", character="Cujo")
    await group.do(group.alice, "advance", trait="Brawl")
    await group.refused(group.bob, "advance", trait="Brawl")


async def test_sessions_start_by_the_calendar_across_a_restart(group, coterie):
    await group.do(group.gm, "campaign set", option="session_every", value="2d")
    await group.env.advance_time(86400)
    await group.restart()
    assert "session 1" in said(await group.slash(group.gm, "campaign show")).lower()
    await group.env.advance_time(86400 + 3700)
    await asyncio.sleep(0)
    assert "Session 2" in last(group.channel, group.alice)
    assert "7d" in await group.refused(group.gm, "campaign set", option="session_every", value="weekly-ish")


async def test_an_expedition_holds_growth_back(group):
    await group.start("hearth", Orla="Dodge 50, Swim 30")
    await group.do(group.gm, "phase expedition")
    await group.do(group.gm, "tick", trait="Dodge, Swim", character="Orla")
    for command, options in (("hearth", {}), ("research", {"trait": "Swim"})):
        assert "/phase hearth" in await group.refused(group.alice, command, **options)
    ended = await group.slash(group.gm, "session end")
    assert not any("Approve" in labels(m) for m in (ended.response, *ended.followups))
    await group.do(group.gm, "phase hearth")
    assert "50 → 54" in await group.play(group.alice, "hearth", dice=[99, 4, 1])


async def test_a_gms_own_character_can_wait_for_another_gm(group, coterie):
    await group.do(group.gm, "campaign gm add", who=group.alice)
    await group.do(group.gm, "campaign set", option="self_approval", value="off")
    await group.do(group.gm, "character party", member=True, character="Cujo")
    card = await group.do(group.alice, "advance", trait="Brawl")
    assert "nother GM" in refusal(await group.alice.click(card, label="Approve"))
    assert "approved by" in await group.approve(card)


async def test_a_goal_is_announced_when_it_comes_within_reach(group, coterie):
    assert "Strength" in said(await group.slash(group.alice, "odds"))
    await group.slash(group.alice, "plan add", trait="Strength", rating=3)
    assert "Strength" in said(await group.slash(group.alice, "plan show"))
    assert "Strength" not in said(await group.do(group.gm, "award xp", character="Cujo", amount=9))
    assert "Strength" in said(await group.do(group.gm, "award xp", character="Cujo"))
    await group.slash(group.alice, "plan remove", trait="Strength")
    assert "Strength" not in said(await group.slash(group.alice, "plan show"))
    assert "5" in await group.refused(group.alice, "plan add", trait="Strength", rating=6)


async def test_a_forecast_has_a_chart_and_a_house_rule_says_how_it_moves(group):
    await group.start("wod", Cujo="Brawl 2")
    await group.do(group.gm, "award bp", character="Cujo", amount=3)
    await group.do(group.gm, "session start")
    shown = await group.slash(group.alice, "forecast", trait="Brawl", rating=4)
    assert "3 BP a session" in said(shown) and shown.response.attachments
    assert "pace" in await group.refused(group.alice, "forecast", trait="Brawl", rating=4, pace=0.0)
    assert "session" in said(await group.do(group.gm, "campaign cost", category="skill", needed="new+2"))


async def test_a_forecast_goes_by_the_beats_that_are_awarded(group):
    await group.start("cofd", Ann="")
    await group.do(group.gm, "award points", character="Ann", amount=4)
    told = said(await group.slash(group.alice, "forecast", trait="Brawl", rating=1))
    assert "2 sessions from now" in told and "6 Beats missing. At 4 Beats a session" in told
