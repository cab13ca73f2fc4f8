"""Leaderboards, logs, namesakes, and claims for a post."""

import re

import pytest

from tests.group import labels, refusal, said
from tests.pressing import Hand, table_panel
from tests.world import dnd_world

CLAIM = "Claim for this post"


@pytest.fixture
async def world(group):
    return await dnd_world(group)


def ranked(message):
    return re.findall(r"^(\d+\. \w+)", said(message), re.M)


async def test_the_party_sorts_filters_and_pages(group, world):
    for number in range(20):
        await group.do(
            group.gm, "character create", name=f"Extra{number}", player=group.cara, traits="Bard 1"
        )
    await group.do(group.gm, "award xp", character="Ash 500, Cy 500, Bo 20")
    first = await group.do(group.bob, "party", sort="XP")
    assert ranked(first)[:4] == [
        "1. Ash",
        "1. Cy",
        "3. Bo",
        "4. Extra0",
    ] and "Page 1 of 2 · 23 characters" in said(first)
    assert len(ranked(await group.cara.click(first, label="Next"))) == 8
    assert ranked(await group.do(group.bob, "party", sort="level", filter="level >= 4")) == ["1. Bo", "2. Cy"]
    await world.open(world.nora, world.north, group.alice)
    assert ranked(await group.do(group.bob, "party", where=world.north, sort="xp")) == ["1. Ash"]
    assert len(ranked(await group.do(group.bob, "party", where=world.north, sort="xp", everyone=True))) == 15
    assert "“lvel”" in await group.refused(group.bob, "party", sort="lvel")


async def test_a_leaderboard_ranks_nothing_that_its_readers_may_not_see(group, world):
    await group.do(group.gm, "award xp", character="Ash 1, Bo 2, Cy 3")
    await group.quietly(group.gm, "award xp", character="Ash", amount=900, secret=True)
    await group.quietly(group.gm, "character create", name="Lich")
    shown = await group.slash(group.gm, "party", sort="xp")
    assert ranked(shown) == ["1. Cy", "2. Bo", "3. Ash"] and ranked(shown.followups[0])[0] == "1. Ash"
    assert "Ash" not in said(await group.do(group.bob, "party", filter="xp > 100"))
    await world.set(sheets="private")
    shown = await group.slash(group.bob, "party", sort="xp")
    assert (ranked(shown), ranked(shown.followups[0])) == ([], ["1. Bo"])
    assert "Cy" not in said(await group.do(group.alice, "party", filter="level = 4"))


async def test_the_leaderboard_is_reached_by_buttons(group, world):
    hand = await Hand(group.bob, await table_panel(group)).press("Party")
    assert ranked((await hand.pick("Sort", "By level")).at) == ["1. Bo", "2. Cy", "3. Ash"]
    await (await hand.press("Filter")).send(Filter="level < 5")
    assert ranked(hand.at) == ["1. Cy", "2. Ash"]
    await (await hand.press("Find")).send(Name="cy")
    assert "Cy's log: 0 games" in (await hand.press("Games")).text


async def test_a_log_has_a_row_for_each_game(group, world):
    await world.open(world.nora, world.north, group.alice, group.bob, title="=The Barrow")
    await world.open(world.sam, world.south, group.alice)
    await group.do(group.bob, "session leave", where=world.north)
    await group.do(world.nora, "award xp", where=world.north, character="Ash", amount=5)
    await group.do(world.nora, "award xp", where=world.north, character="Ash", amount=4000)
    await world.undo(world.nora, world.north)
    await group.do(world.nora, "award xp", character="Ash", amount=70)
    await group.do(world.nora, "session end", where=world.north, rewards="xp 300, gold 50")
    await group.do(world.sam, "session end", where=world.south)
    await group.do(group.alice, "pay", amount=10, pool="gold")
    shown = re.sub("<t:.*?>", "DAY", said(await group.do(group.cara, "character log", character="Ash")))
    assert shown.splitlines() == [
        "Ash's log: 2 games",
        "Session 2 · DAY · GM sam · no rewards",
        "Session 1: =The Barrow · DAY · GM nora · 305 XP and 50 gold",
    ]
    assert "0 games" in said(await group.do(group.bob, "character log"))
    _, data = await group.file(group.alice, "character log", export=True)
    day = group.env.now().date()
    assert data.decode("utf-8-sig").splitlines() == [
        "Session,Date,GM,Title,XP,gold",
        f"1,{day},nora,'=The Barrow,305,50",
        f"2,{day},sam,,0,0",
    ]
    await world.set(sheets="private")
    assert "private" in await group.refused(group.cara, "character log", character="Ash")


async def test_two_players_each_have_an_ash(group, world):
    await group.do(group.bob, "character create", name="Ash", traits="Bard 2")
    assert "already a character" in await group.refused(group.bob, "character create", name="ash")
    assert "Bard" in said(await group.do(group.bob, "sheet", character="Ash"))
    assert "Fighter" in said(await group.do(group.alice, "sheet", character="Ash"))
    unsure = await group.slash(world.nora, "award xp", character="Ash", amount=4)
    assert "2 characters are called Ash" in refusal(unsure) and labels(unsure) == ["Ash #1", "Ash #4"]
    await world.nora.click(unsure.response, label="Ash #4")
    offered = await group.choices(world.nora, "award xp", "character", "as")
    assert (offered["Ash #1"], offered["Ash #4"]) == ("Ash #1 · alice's, 0 XP", "Ash #4 · bob's, 4 XP")
    await world.open(world.nora, world.north, group.alice)
    await group.do(world.nora, "award xp", where=world.north, character="Ash", amount=1)
    await group.do(world.nora, "award xp", character="Ash #1 10, Ash #4 20")
    assert [who["pools"]["xp"] for who in (await group.export())["characters"] if who["name"] == "Ash"] == [
        11,
        24,
    ]


async def test_an_entry_tells_namesakes_apart_unless_one_is_a_secret(group, world):
    await group.do(group.bob, "character create", name="Ash")
    await world.open(world.nora, world.north, group.alice)
    await group.do(group.bob, "session join", where=world.north, character="Ash")
    for command, options in (("award xp", {"character": "party"}), ("session end", {"rewards": "xp 3"})):
        paid = said(await group.do(world.nora, command, where=world.north, **options))
        assert "Ash #1: XP" in paid and "Ash #4: XP" in paid
    await group.quietly(group.cara, "character create", name="Bo", secret=True)
    await group.slash(world.nora, "award several", character="Bo #2, Bo #5", what="xp 7")
    seen = said(await group.do(group.alice, "history", character="Bo"))
    assert "Bo" in seen and "Bo #" not in seen


async def claim(player, post, amount="50"):
    hand = Hand(player, None).saw(await player.context_menu(post.channel, CLAIM, post.message))
    await (await hand.send(Amount=amount)).press("Ask")
    return hand.posted


class Post:
    def __init__(self, channel, message):
        self.channel, self.message = channel, message


async def test_a_post_is_claimed_once_with_its_link_and_its_words(group, world):
    post = Post(world.hall, await group.alice.send(world.hall, "Ash walks in — and   sits\ndown."))

    async def refused(player):
        return refusal(await player.context_menu(world.hall, CLAIM, post.message))

    early = Hand(group.alice, None).saw(await group.alice.context_menu(world.hall, CLAIM, post.message))
    card = await claim(group.alice, post)
    assert f"The post, 6 words: <{post.message.jump_url}>" in said(card) and "Ash claims 50 XP" in said(card)
    assert "someone else's" in await refused(group.bob)
    assert "already waits" in await refused(group.alice)
    await group.gm.click(card, label="Deny")
    await group.approve(await claim(group.alice, post, "30"))
    assert "claimed already" in await refused(group.alice)
    assert "claimed already" in (await (await early.send(Amount="9")).press("Ask")).text
    await group.undo()
    await group.approve(await claim(group.alice, post, "20"))
    assert await world.points("xp", "Ash") == [20]
    await group.do(group.gm, "campaign unlink")
    file = await group.file(group.gm, "campaign export", where=world.north)
    await group.do(group.gm, "campaign import", file=file)
    assert "claimed already" in await refused(group.alice)


async def test_a_proxied_post_is_flagged_and_the_bots_own_are_refused(group, world):
    proxied = await group.guild.create_webhook(world.hall).send("I am Ash", username="Ash the Bold")
    assert "posted it as “Ash the Bold”" in said(await claim(group.alice, Post(world.hall, proxied)))
    own = await group.do(group.alice, "sheet")
    assert "someone else's" in refusal(await group.alice.context_menu(world.hall, CLAIM, own))


async def test_a_name_that_ends_in_a_number_is_itself(group):
    await group.start("dnd5e", Ash="", Guard="")
    await group.do(group.cara, "character create", name="Guard #2")
    await group.do(group.gm, "award xp", character="Guard #2", amount=5)
    assert [who["pools"].get("xp", 0) for who in (await group.export())["characters"]] == [0, 0, 5]


async def test_no_undo_pays_for_a_post_twice(group, world):
    post = Post(world.hall, await group.alice.send(world.hall, "Ash sings."))
    await group.gm.click(await claim(group.alice, post), label="Approve")
    await group.undo()
    undo = len((await group.export())["ledger"])
    await group.gm.click(await claim(group.alice, post), label="Approve")
    assert "claimed already" in await group.refused(group.gm, "undo", entry=undo)
