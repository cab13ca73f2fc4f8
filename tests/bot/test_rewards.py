"""Rewards, the weekly cap, and paying."""

import pytest

from tests.group import labels, said
from tests.pressing import gm_desk, my_character
from tests.world import dnd_world

WEEK = 7 * 86400


@pytest.fixture
async def world(group):
    return await dnd_world(group)


async def test_a_sessions_end_pays_its_roster_in_one_entry_that_one_undo_reverses(group, world):
    await world.open(world.nora, world.north, group.alice, group.bob)
    before = len((await group.export())["ledger"])
    rewards = "xp 1,300, 50 gp and downtime 5; Bo: xp 150, gold 0"
    ended = await group.slash(world.nora, "session end", where=world.north, rewards=rewards)
    assert "Ash: XP 0 → 1300 · Gold 0 → 50 · Downtime days 0 → 5" in said(ended)
    assert "• Bo: +150 XP, +5 downtime days" in said(ended.followups[0])
    assert len((await group.export())["ledger"]) == before + 1
    assert await world.points("gold", "Ash", "Bo", "Cy") == [50, 0, 0]
    await world.undo(world.nora, world.north)
    assert await world.points("xp", "Ash", "Bo") == await world.points("gold", "Ash", "Bo") == [0, 0]


@pytest.mark.parametrize(
    ("what", "why"),
    [
        ("xp 300 gold 50", "a comma between them"),
        ("xp 300, xp 5", "listed twice"),
        ("xp 300, Bo: xp 5", "a semicolon before"),
        ("xp 300; Cy: xp 5", "Cy is not among those being paid"),
        ("xp 300; Bob: xp 5", "Did you mean Bo?"),
        ("xp 1.5", "a whole number"),
        ("xp 0", "gives nobody anything"),
        ("xp 5, gold -5", "none can be taken away"),
    ],
)
async def test_a_reward_that_cant_be_read_gives_nothing(group, world, what, why):
    assert why in await group.refused(world.nora, "award several", character="Ash, Bo", what=what)


async def test_several_are_named_by_mentions(group, world):
    both = f"{group.alice.mention} {group.bob.mention}"
    await group.do(world.nora, "award several", character=both, what=f"xp 9; {group.bob.mention}: none")
    await group.do(world.nora, "award xp", character=f"{group.bob.mention} 2 {group.cara.mention} 3")
    assert await world.points("xp", "Ash", "Bo", "Cy") == [9, 2, 3]
    assert "Rogue" in said(await group.do(group.alice, "sheet", character=group.cara.mention))
    await group.quietly(world.nora, "character create", name="Lich")
    assert "no character in play" in await group.refused(group.alice, "sheet", character=world.nora.mention)


async def test_one_table_pays_rewards_too(group):
    await group.start("dnd5e", Ash="", Bo="")
    await group.do(group.gm, "session start")
    desk = await gm_desk(group)
    await (await desk.press("Rewards")).send(Rewards="gold 3\nBo: gold 1")
    await (await desk.press("Rewards")).press("◂ GM desk")
    await (await desk.pick("More…", "End the session with rewards")).send(Rewards="xp 20")
    assert [(sheet["xp"], sheet["gold"]) for sheet in [await group.ratings(n) for n in ("Ash", "Bo")]] == [
        (20, 3),
        (20, 1),
    ]


async def test_the_rules_reward_the_sessions_gm_for_a_character_of_their_choice(group, world):
    for name in ("Elm", "Fir"):
        await group.quietly(world.nora, "character create", name=name)
        await group.do(world.nora, "character party", character=name, member=True)
    await world.open(world.nora, world.north, group.alice)
    ending = {"where": world.north, "rewards": "xp 301, gold 50"}
    assert "no reward" in await group.refused(world.nora, "session end", gm_character="Elm", **ending)
    await world.set(gm_share="50")
    assert "not played by" in await group.refused(world.nora, "session end", gm_character="Bo", **ending)
    await group.do(world.sam, "session end", gm_character="Elm", **ending)
    assert await world.points("xp", "Ash", "Elm", "Fir") == [301, 150, 0]
    assert await world.points("gold", "Elm") == [25]


async def test_a_weekly_cap_holds_back_and_says_so(group, world):
    await world.set(weekly_cap="1,000 XP")
    await group.do(world.nora, "award xp", character="Ash", amount=700)
    await world.open(world.nora, world.north, group.alice, group.bob)
    ended = said(await group.do(world.nora, "session end", where=world.north, rewards="xp 500, gold 2000"))
    assert "Ash: XP 700 → 1000 (200 XP held back by the weekly cap of 1000) · Gold 0 → 2000" in ended
    assert "5 XP held back" in await group.play(group.alice, "claim", amount=5, reason="more")
    await group.do(world.nora, "award xp", character="Ash", amount=-100)
    await group.do(world.nora, "award xp", character="Ash", amount=150)
    assert await world.points("xp", "Ash", "Bo") == [1000, 500]
    await group.env.advance_time(WEEK)
    await group.do(world.nora, "award xp", character="Ash", amount=1200)
    assert await world.points("xp", "Ash") == [2000]


async def test_an_undone_award_frees_its_part_of_the_week_whatever_came_after(group, world):
    await world.set(weekly_cap="100")
    await group.do(world.nora, "award xp", character="Ash", amount=60)
    first = len((await group.export())["ledger"])
    await group.do(world.sam, "award xp", character="Ash", amount=30)
    await group.undo(entry=first)
    assert "30 XP held back" in said(await group.do(world.sam, "award xp", character="Ash", amount=100))


async def test_a_secret_award_is_not_given_away_by_the_cap(group, world):
    await world.set(weekly_cap="xp 100")
    await group.quietly(world.nora, "award xp", character="Ash", amount=90, secret=True)
    shown = said(await group.do(world.nora, "award xp", character="Ash", amount=50))
    assert "XP 0 → 50" in shown and "held back" not in shown
    assert await world.points("xp", "Ash") == [100]


async def test_a_player_spends_and_hands_over_but_never_overdraws(group, world):
    await world.set(weekly_cap="gold 50")
    await group.do(world.nora, "award several", character="Ash, Bo", what="gold 50")
    assert "Ash pays 20 gold" in said(
        await group.do(group.alice, "pay", amount=20, pool="gold", reason="rope")
    )
    await group.do(group.alice, "pay", amount=25, pool="gp", to=group.bob.mention)
    assert "1 missing" in await group.refused(group.alice, "pay", amount=6, pool="gold")
    assert "doesn't spend XP" in await group.refused(group.alice, "pay", amount=1, pool="xp", to="Bo")
    assert "1 or more" in await group.refused(group.alice, "pay", amount=-5, pool="gold", to="Bo")
    assert "someone else's" in await group.refused(group.alice, "pay", amount=1, pool="gold", character="Bo")
    assert await world.points("gold", "Ash", "Bo") == [5, 75]
    hand = await (await my_character(group, group.bob)).press("Pay")
    await (await (await hand.pick("Amount", "5")).pick("Pool", "gold")).pick("To", "Cy")
    await hand.press("Pay")
    assert await world.points("gold", "Bo", "Cy") == [70, 5]


async def test_a_payment_waits_on_a_card_if_the_rules_say_so(group, world):
    await world.set(payments="approve")
    await group.do(world.nora, "award points", character="Ash", pool="gold", amount=10)
    cards = [await group.do(group.alice, "pay", amount=7, pool="gold", reason=why) for why in "ab"]
    assert "Approve" in labels(cards[0]) and await world.points("gold", "Ash") == [10]
    await group.approve(cards[1])
    assert "4 missing" in await group.approve(cards[0])


async def test_a_payment_shows_no_private_balance_and_finds_no_npc(group, world):
    await group.do(world.nora, "award several", character="Ash, Bo", what="gold 10; Bo: gold 4321")
    await group.quietly(world.nora, "character create", name="Lich")
    await world.set(sheets="private")
    paid = await group.slash(group.alice, "pay", amount=1, pool="gold", to="Bo")
    history = await group.slash(group.alice, "history")
    assert "4322" not in "".join(map(said, [paid, *paid.followups, history]))
    assert "Gold 10 → 9" in said(paid.followups[0]) and "→" not in said(paid)
    assert "No character here is called" in await group.refused(
        group.alice, "pay", amount=1, pool="gold", to="Lich"
    )


async def test_with_no_pool_named_money_is_passed_over(group):
    await group.start("dnd5e", Ash="", Bo="")
    await group.do(group.gm, "award several", character="Ash", what="xp 40, gold 9")
    await group.do(group.gm, "award points", character="Ash", amount=2)
    await group.play(group.alice, "claim", amount=1, reason="x")
    await group.do(group.gm, "award catch-up", character="Bo")
    assert (await group.ratings("Bo"))["xp"] == 43 and "gold" not in await group.ratings("Bo")


async def test_dwindles_loot_is_paid_by_either_command(group):
    await group.start("dwindle", Ash="", Bo="")
    await group.do(group.gm, "award loot", character="Ash", amount=5)
    assert "Ash pays 2 loot to Bo" in await group.play(group.alice, "pay", amount=2, pool="loot", to="Bo")
    assert "1 missing" in await group.refused(group.alice, "dwindle pay", amount=4)


async def test_the_weekly_cap_takes_nothing_from_a_conversion(group):
    await group.start("cofd", Ash="")
    await group.do(group.gm, "campaign set", option="weekly_cap", value="experiences 1")
    await group.do(group.gm, "award points", character="Ash", pool="beats", amount=15)
    assert (await group.export())["characters"][0]["pools"]["xp"] == 3
