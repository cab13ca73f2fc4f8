"""Many tables in one campaign."""

import pytest

from tests.group import labels, pick, refusal, said
from tests.pressing import Hand
from tests.world import World, as_it_is_now, dnd_world


@pytest.fixture
async def world(group):
    return await dnd_world(group)


@pytest.fixture
async def wod(group):
    return await World(group).found("wod", Ash="Brawl 2", Bo="Brawl 2", Cy="Brawl 2")


async def test_each_channel_has_its_own_session_roster_and_recap(group, world):
    north = await world.open(world.nora, world.north, group.alice, group.bob, title="The Barrow")
    await world.open(world.sam, world.south, group.cara, group.alice)
    assert "Session 1 begins: The Barrow\nGM: nora\n\nSeated: 2\nAsh · alice\nBo · bob" in as_it_is_now(
        north, world.north
    )
    await group.do(world.nora, "award xp", where=world.north, character="party", amount=100)
    await group.do(world.sam, "award xp", where=world.south, character="party", amount=7)
    await group.do(world.sam, "award xp", character="Bo", amount=1000)
    assert await world.points("xp", "Ash", "Bo", "Cy") == [107, 1100, 7]
    party = said(await group.do(group.bob, "party", where=world.south))
    assert "session 2" in party and "Cy" in party and "Bo" not in party.replace("bonus", "")
    recap = said(await group.do(world.nora, "session end", where=world.north))
    assert recap == "Session 1 recap: The Barrow\nAt the table: Ash and Bo.\n\nAwards\n• Ash and Bo: +100 XP"
    assert "Session 1 is over" in as_it_is_now(north, world.north)
    assert said(await group.do(group.bob, "session recap", where=world.north)) == recap
    assert "The party gets 1 XP" in said(
        await group.do(world.sam, "award xp", where=world.south, character="party")
    )


async def test_bad_input_at_a_table_changes_nothing(group, world):
    north = {"where": world.north}
    await world.open(world.nora, world.north, group.alice, size=2, condition="level >= 3 and level <= 4")
    assert "Session 1 is still open in this channel" in await group.refused(
        world.sam, "session start", **north
    )
    assert "Bo doesn't meet that" in await group.refused(group.bob, "session join", **north)
    assert "already seated" in await group.refused(group.alice, "session join", **north)
    assert "someone else's" in await group.refused(group.bob, "session join", character="Cy", **north)
    assert "someone else's" in await group.refused(group.bob, "session leave", character="Ash", **north)
    assert "Only a GM" in await group.refused(group.bob, "session seat", character="Bo", **north)
    assert "has 1 seat left" in await group.refused(world.nora, "session seat", character="Bo, Cy", **north)
    await group.do(group.cara, "character retire")
    assert "Cy is retired" in await group.refused(group.cara, "session join", character="Cy", **north)
    assert "⚠ Bo doesn't meet" in said(await group.do(world.nora, "session seat", character="Bo", **north))
    await group.do(group.cara, "character retire", character="Cy", retired=False)
    assert "This table is full" in await group.refused(group.cara, "session join", **north)
    assert "2 are seated" in await group.refused(world.nora, "session set", size=1, **north)
    assert "“levle”" in await group.refused(
        world.sam, "session start", where=world.south, condition="levle > 2"
    )
    assert "no “glod”" in await group.refused(world.nora, "session end", rewards="xp 300, glod 5", **north)
    assert "no party here" in await group.refused(world.nora, "award xp", character="party")
    assert "No session is open" in await group.refused(world.nora, "session end")
    assert "still open" in await group.refused(group.gm, "campaign set", option="tables", value="one")
    assert "stays `off`" in await group.refused(group.gm, "campaign set", option="session_every", value="7d")


async def test_one_table_has_no_seats(group):
    await group.start("dnd5e", Ash="")
    assert "`/campaign set tables many`" in await group.refused(group.alice, "session join")
    assert "many tables" in await group.refused(group.gm, "session start", size=4)


async def test_a_player_with_two_characters_picks_one_and_then_acts_as_it_there(group, world):
    await group.do(group.alice, "character create", name="Birch", traits="Bard 1")
    board = await world.open(world.nora, world.north)
    asked = await group.alice.click(board, label="Join")
    assert said(await pick(group.alice, asked, "Which", 1)) == "✓ Ash joins session 1."
    assert "Ash · alice" in as_it_is_now(board, world.north)
    assert "Ash claims" in said(await group.do(group.alice, "claim", where=world.north, amount=5, reason="x"))
    assert "Birch claims" in said(await group.do(group.alice, "claim", amount=5, reason="x"))
    assert "Ash has that player's seat" in await group.refused(
        group.alice, "session join", where=world.north, character="Birch"
    )
    assert "Seated: 0" in said(await group.alice.click(board, label="Leave"))
    assert "no character at this table" in refusal(await group.alice.click(board, label="Leave"))


async def test_a_card_pings_its_tables_gm_and_one_from_elsewhere_goes_to_approvals(group, world):
    approvals = group.guild.create_text_channel("approvals")
    await group.do(group.gm, "campaign channel", purpose="approvals", channel=approvals)
    await world.open(world.nora, world.north, group.alice)
    await group.do(group.alice, "claim", where=world.north, amount=5, reason="at the table")
    assert group.pinged() == [world.nora.id] and "claims" not in said(approvals.last_message)
    await group.quietly(group.bob, "claim", amount=6, reason="between games")
    assert "Bo claims 6 XP" in said(approvals.last_message)


async def test_pending_and_a_bare_undo_put_the_gms_own_table_first(group, world):
    await world.open(world.nora, world.north, group.alice)
    await world.open(world.sam, world.south, group.bob)
    await group.do(group.alice, "claim", where=world.north, amount=1, reason="north")
    await group.do(group.cara, "claim", amount=2, reason="outside")
    await group.do(group.bob, "claim", where=world.south, amount=3, reason="south")
    for where in (world.south, world.hall):
        listed = await group.slash(world.sam, "pending", where=where)
        assert "1. Bo claims 3 XP" in said(listed) and "Approve all" not in labels(listed)
    await world.sam.click(listed.response, label="Approve your table's 1")
    await group.do(world.nora, "award xp", where=world.north, character="party", amount=50)
    await group.do(group.cara, "session join", where=world.south)
    assert await world.points("xp", "Ash", "Bo", "Cy") == [50, 3, 0]
    assert "Bo gets 3 XP" in await world.undo(world.sam, world.south)
    assert "50 XP" in await world.undo(world.nora, world.hall)


async def test_a_wait_lifts_on_being_seated_after_its_session_has_ended(group, wod):
    async def is_waiting(where):
        return "next session" in said(await group.slash(group.alice, "sheet", where=where))

    slow = group.guild.create_text_channel("slow")
    await group.do(group.gm, "campaign link", where=slow, name="The Marches")
    await wod.open(group.gm, slow, group.alice)
    await wod.open(wod.nora, wod.north, group.alice)
    assert "Failure" in await group.play(group.alice, "advance", where=wod.north, trait="Brawl", dice=[2])
    await wod.open(wod.sam, wod.south, group.alice)
    for where in (wod.north, wod.south, slow, wod.hall):
        assert "a new seat" in await group.refused(group.alice, "advance", where=where, trait="Brawl")
    await group.do(wod.nora, "session end", where=wod.north)
    assert await is_waiting(wod.hall)
    await wod.open(wod.nora, wod.north, group.bob)
    assert await is_waiting(wod.north)
    await group.do(group.alice, "session join", where=wod.north)
    assert not await is_waiting(slow)
    assert "Failure" in await group.play(group.alice, "advance", where=slow, trait="Brawl", dice=[2])
    await group.do(wod.sam, "session end", where=wod.south)
    await wod.open(wod.sam, wod.south, group.alice)
    assert await is_waiting(wod.south)  # the slow thread imposed this one, and goes on


async def test_a_wait_earned_at_anothers_table_or_outside_holds_everywhere(group, wod):
    await wod.open(wod.nora, wod.north)
    await wod.open(wod.sam, wod.south)
    await group.play(group.alice, "advance", where=wod.south, trait="Brawl", dice=[2])
    await group.play(group.bob, "advance", trait="Brawl", dice=[2])
    for player in (group.alice, group.bob):
        assert "a new seat" in await group.refused(player, "advance", where=wod.north, trait="Brawl")
        await group.do(player, "session join", where=wod.south)
        await group.do(player, "advance", where=wod.north, trait="Brawl")


async def test_a_late_approval_counts_in_its_own_session_with_its_own_roster(group):
    world = await World(group).found("coc7", Ash="Dodge 30", Bo="Dodge 30")
    await world.open(world.nora, world.north, group.alice)
    for name in ("Ash", "Bo"):
        await group.do(world.nora, "tick", where=world.north, character=name, trait="Dodge")
    ended = await group.slash(world.nora, "session end", where=world.north)
    [card] = ended.followups
    await world.open(world.sam, world.north, group.bob)
    result = await group.approve(card, 90, 4, by=world.sam)
    assert "Ash" in result and "Bo" not in result
    assert "Dodge 30 → 34" in as_it_is_now(ended.response, world.north)
    assert "Dodge" not in said(await group.do(group.bob, "session recap", where=world.north))


async def test_each_table_has_its_own_pot(group):
    world = await World(group).found("cofd", Ash="", Bo="", Cy="")
    await world.set(group_beats="on")
    await world.open(world.nora, world.north, group.alice, group.bob)
    await world.open(world.sam, world.south, group.cara)
    await group.do(world.nora, "award points", where=world.north, character="Ash", pool="beats", amount=4)
    await group.do(world.sam, "session end", where=world.south)
    await group.do(world.nora, "session end", where=world.north)
    assert await world.points("beats", "Ash", "Bo", "Cy") == [2, 2, 0]


async def test_undoing_an_end_reopens_the_table_unless_its_channel_has_moved_on(group, world):
    board = await world.open(world.nora, world.north, group.alice)
    await world.open(world.sam, world.south, group.bob)
    await group.do(world.nora, "session end", where=world.north, rewards="xp 300")
    await group.do(world.sam, "award xp", where=world.south, character="Ash", amount=5)
    assert "Session 1 is open" in await world.undo(world.nora, world.north)
    assert "Seated: 1" in as_it_is_now(board, world.north) and "over" not in as_it_is_now(board, world.north)
    await group.do(world.nora, "session end", where=world.north, rewards="xp 30")
    ended = len((await group.export())["ledger"])
    await world.open(world.sam, world.north)
    assert "Session 3 begins" in await group.refused(world.nora, "undo", entry=ended)
    assert await world.points("xp", "Ash") == [35]


async def test_an_undone_start_gives_its_channel_and_its_number_back(group, world):
    await world.open(world.nora, world.north)
    board = await world.open(world.sam, world.south)
    await group.do(group.alice, "session join", where=world.north)
    await world.undo(world.sam, world.south)
    assert "is over" in as_it_is_now(board, world.south)
    assert "Session 2 begins" in said(await world.open(world.sam, world.south))


async def test_a_table_in_a_private_channel_is_unknown_outside_it(group, world):
    await group.do(group.gm, "campaign link", where=world.south, name="The Marches", private=True)
    await world.open(world.sam, world.south, group.alice, title="Regicide")
    assert "Regicide" not in said(await group.do(group.bob, "campaign show"))
    await group.do(world.sam, "session end", where=world.south, rewards="xp 4321")
    for command, options in (
        ("history", {}),
        ("history", {"gm": world.sam}),
        ("session recap", {"number": 1}),
        ("character log", {"character": "Ash"}),
        ("party", {"sort": "xp"}),
    ):
        shown = said(await group.slash(group.bob, command, **options))
        assert "Regicide" not in shown and "4321" not in shown and "joins session" not in shown
    assert "Regicide" in said(await group.slash(group.alice, "character log", where=world.south))


async def test_a_condition_goes_by_what_the_table_knows(group, world):
    await group.quietly(group.gm, "character set", character="Ash", trait="Fighter", rating=9, secret=True)
    await world.open(world.nora, world.north, condition="level >= 5")
    assert "doesn't meet" in await group.refused(group.alice, "session join", where=world.north)
    await group.quietly(world.nora, "character create", name="Lich")
    assert "hidden" in await group.refused(world.nora, "session seat", where=world.north, character="Lich")


async def test_a_game_is_run_from_the_desk(group, world):
    panel = await group.do(group.gm, "campaign panel", where=world.north)
    desk = await Hand(world.nora, panel).press("GM desk")
    await (await desk.press("Start session")).send(Title="The Barrow", Seats="3", Who="level >= 3")
    assert "3 seats, for `level >= 3`" in said(desk.posted)
    await group.alice.click(desk.posted, label="Join")
    await (await desk.press("Seat characters")).pick("Add a player's", group.bob)
    await (await desk.press("Confirm")).press("◂ GM desk")
    await (await desk.press("End session")).send(Rewards="xp 300, glod 50", Other="Bo: xp 150")
    assert "no “glod”" in desk.text
    await (await desk.press("gold")).send()
    assert await world.points("xp", "Ash", "Bo") == [300, 150]
    assert await world.points("gold", "Ash", "Bo") == [50, 50]


async def test_a_session_whose_channel_is_gone_is_ended_from_any_desk(group, world):
    await world.open(world.nora, world.north, group.alice)
    desk = await Hand(world.sam, await group.do(group.gm, "campaign panel")).press("GM desk")
    await (await desk.pick("End another", "Session 1")).send(Rewards="xp 10")
    assert await world.points("xp", "Ash") == [10]
    assert "is not open" in await group.refused(world.sam, "session end", number=1)


async def test_open_tables_survive_an_export_and_an_erasure(group, world):
    await world.open(world.nora, world.north, group.alice, title="The Barrow")
    asked = await group.slash(world.nora, "forget-me")
    await world.nora.click(asked.response, label="Forget me")
    assert str(world.nora.id) not in repr([await group.stored(), await group.export()])
    await group.do(group.alice, "claim", where=world.north, amount=1, reason="x")
    assert set(group.pinged()) == {group.gm.id, world.sam.id}
    elsewhere = group.guild.create_text_channel("elsewhere")
    await group.do(
        group.gm, "campaign import", where=elsewhere, file=await group.file(group.gm, "campaign export")
    )
    ended = await group.do(group.gm, "session end", where=elsewhere, number=1, rewards="xp 9")
    assert "Ash: XP 0 → 9" in said(ended)


async def test_a_campaign_goes_to_many_tables_and_back(group):
    await group.start("wod", Ash="Brawl 2")
    await group.do(group.gm, "session start", title="Of old")
    await group.play(group.alice, "advance", trait="Brawl", dice=[2])
    await group.do(group.gm, "campaign set", option="tables", value="many")
    assert "a new seat" in await group.refused(group.alice, "advance", trait="Brawl")
    board = await group.do(group.gm, "session start")
    await group.alice.click(board, label="Join")
    await group.play(group.alice, "advance", trait="Brawl", dice=[2])
    await group.do(group.gm, "session end")
    await group.do(group.gm, "campaign set", option="tables", value="one")
    assert "Session 3 begins" in said(await group.do(group.gm, "session start"))
    await group.do(group.alice, "advance", trait="Brawl")
    assert [each["title"] for each in (await group.export())["sessions"]] == ["Of old", None, None]
