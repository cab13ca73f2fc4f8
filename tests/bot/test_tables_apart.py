"""What happens at one table stays there, and what is shown of a table stays true."""

import re

import pytest

from hearthkeeper.engine import Refusal
from tests.group import refusal, said
from tests.play import GM, Play
from tests.pressing import gm_desk, my_character
from tests.world import World, as_it_is_now, dnd_world


async def test_each_table_has_its_own_phase(group):
    world = await World(group).found("hearth", Ash="", Bo="")
    await world.open(world.nora, world.north, group.alice)
    await world.open(world.sam, world.south, group.bob)
    await group.do(world.nora, "phase expedition", where=world.north)
    assert "on an expedition" in refusal(await group.slash(group.alice, "hearth", where=world.north))
    assert "expedition" not in said(await group.slash(group.bob, "hearth", where=world.south)).lower()
    await group.do(world.sam, "phase hearth", where=world.south)
    assert "on an expedition" in refusal(await group.slash(group.alice, "hearth", where=world.north))


async def test_each_table_has_its_own_order_of_seats(group):
    world = await World(group).found("dwindle", Ash="", Bo="", Cy="")
    await world.open(world.nora, world.north, group.alice, group.bob, group.cara)
    await world.open(world.sam, world.south, group.alice, group.bob)
    await group.do(world.nora, "dwindle seats", where=world.north, order="Ash, Cy, Bo")
    await group.do(world.sam, "dwindle seats", where=world.south, order="Bo, Ash")
    assert "Ash → Cy → Bo" in said(await group.do(world.nora, "party", where=world.north))
    assert "Bo → Ash" in said(await group.do(world.sam, "party", where=world.south))


async def test_a_new_round_refills_no_pool_at_another_table(group):
    world = await World(group).found("wod", Ash="Dexterity 3, Athletics 3", Bo="")
    await world.open(world.nora, world.north, group.alice)
    await world.open(world.sam, world.south, group.bob)
    attack = {"where": world.north, "value": "6", "damage": "1", "target": "Ash", "character": "Bo"}

    async def dodged():
        return (await group.export())["characters"][0]["marks"].get("dodged", {}).get("used")

    card = await group.do(world.nora, "fast attack", **attack)
    group.dice.faces.extend([5] * 10)
    await group.alice.select(card, ["2"])
    group.dice.faces.clear()
    assert await dodged() == 2
    await group.do(world.sam, "fast round", where=world.south)
    assert await dodged() == 2
    await group.do(world.nora, "fast round", where=world.north)
    assert await dodged() is None


async def test_without_self_approval_no_gm_pays_a_roster_with_their_own_character(group):
    world = await dnd_world(group)
    await group.do(group.gm, "campaign gm add", who=group.alice)
    await world.set(self_approval="off")
    await world.open(group.alice, world.north, group.alice, group.bob)
    for command, options in (
        ("session end", {"rewards": "xp 7000"}),
        ("award xp", {"character": "party"}),
        ("award several", {"character": "party", "what": "xp 1"}),
        ("award several", {"character": "Ash, Bo", "what": "xp 1"}),
    ):
        assert "Another GM" in refusal(await group.slash(group.alice, command, where=world.north, **options))
    await group.do(group.gm, "award points", character="Bo", pool="gold", amount=9)
    taking = {"character": "Bo", "amount": 9, "pool": "gold", "to": "Ash"}
    assert "Another GM" in await group.refused(group.alice, "pay", **taking)
    assert "Another GM" in await group.refused(group.alice, "award several", character="Ash, Cy", what="xp 1")
    await world.set(gm_share="50")
    twice = {"where": world.north, "rewards": "xp 70; Ash: nothing", "gm_character": "Ash"}
    assert "paid with the party" in refusal(await group.slash(group.alice, "session end", **twice))
    await group.do(group.alice, "session end", where=world.north, rewards="xp 70; Ash: nothing")
    assert await world.points("xp", "Ash", "Bo") == [0, 70]


async def test_a_tables_message_follows_its_characters_and_a_retired_ones_seat_is_given_once(group):
    world = await dnd_world(group)
    board = await world.open(world.nora, world.north, group.alice, group.bob, size=2)
    await group.do(group.gm, "character rename", character="Ash", name="Alder")
    await group.do(group.bob, "character retire")
    shown = as_it_is_now(board, world.north)
    assert "Alder" in shown and "1 of 2" in shown
    await group.do(group.cara, "session join", where=world.north)
    await group.do(group.gm, "character retire", character="Bo", retired=False)
    await group.do(group.cara, "character retire")
    ended = await group.do(world.nora, "session end", where=world.north, rewards="xp 5")
    assert "Retired, and not paid: Cy" in said(ended)
    assert await world.points("xp", "Alder", "Bo") == [5, 0]


async def test_a_private_game_is_recapped_at_its_table_and_logged_for_its_players(group):
    world = await dnd_world(group)
    await group.do(group.gm, "campaign link", where=world.south, name="The Marches", private=True)
    await world.open(world.sam, world.south, group.alice)
    assert "`number` 1" in await group.refused(world.sam, "session end")
    await group.slash(world.sam, "session end", number=1, rewards="xp 512")
    assert "+512 XP" in said(world.south.history()[-1])
    assert not any(
        "recap" in said(each) or "512" in said(each) for each in world.hall.history(viewer=group.bob)
    )
    assert "where it was played" in await group.refused(group.bob, "session recap", number=1)
    own = await group.slash(group.alice, "character log")
    assert "512 XP" in said(own) and own.response.ephemeral
    assert "512" not in said(await group.slash(group.bob, "character log", character="Ash"))


async def test_nothing_done_at_a_private_table_shows_outside_it(group):
    world = await dnd_world(group)
    await world.open(world.nora, world.north, group.cara)
    for channel in (world.north, world.south):
        await group.do(group.gm, "campaign link", where=channel, name="The Marches", private=True)
    await group.do(world.nora, "session end", where=world.north, rewards="xp 4321")
    await world.open(world.sam, world.south, group.alice, group.bob, title="The Crypt")
    await group.do(world.sam, "session set", where=world.south, title="The Vault")
    await group.do(world.sam, "session remove", where=world.south, character="Bo")
    await group.do(world.sam, "award xp", where=world.south, character="Ash", amount=12)
    await group.slash(group.gm, "reveal", entry=len((await group.export())["ledger"]))
    outsider = group.member("outsider")
    history = await group.all_pages(await group.do(outsider, "history"), "Older")
    log = said(await group.do(outsider, "character log", character="Ash"))
    assert "12 XP" in log
    assert not re.search("4321|Crypt|Vault|leaves|Session 2 has", history + log)


async def test_a_character_who_turns_hidden_leaves_the_message_and_the_recap(group):
    world = await dnd_world(group)
    board = await world.open(world.nora, world.north, group.alice, group.bob)
    await group.slash(group.gm, "character transfer", character="Bo", player=world.sam)
    assert "Bo" not in as_it_is_now(board, world.north)
    assert "At the table: Ash." in said(await group.do(world.nora, "session recap", where=world.north))


async def test_a_card_for_the_party_outlives_the_switch_to_many_tables(group):
    await group.start("coc7", Ash="Dodge 30")
    await group.do(group.gm, "tick", character="Ash", trait="Dodge")
    [card] = (await group.slash(group.gm, "session end")).followups
    await group.do(group.gm, "campaign set", option="tables", value="many")
    await group.approve(card, 90, 4)
    assert (await group.ratings("Ash"))["Dodge"] == 34


def test_a_count_for_each_session_holds_at_all_of_a_characters_tables():
    rules = """name = "Slow"
        pools.xp.awarded = true
        counters.raises = { on_raise = 1, per = "session" }
        categories.skill = { names = ["Climb"], costs.price = 1, requires = "raises = 0" }"""
    play = Play("custom").adopt(rules).add("Wick", xp=50).set(tables="many")
    for channel in (1, 2):
        play.at_table(channel).do("session start", by=GM)
        play.do("session join")
    play.do("advance", trait="Climb")
    with pytest.raises(Refusal):
        play.at_table(1).do("advance", trait="Climb")
    play.at_table(2).do("session end", by=GM)
    play.at_table(3).do("session start", by=GM)
    play.do("session join")
    play.do("advance", trait="Climb")
    assert play.rating("Climb") == 2


async def test_the_desk_changes_a_tables_terms_and_shows_what_a_gm_gave(group):
    world = await dnd_world(group)
    board = await world.open(group.gm, world.hall, size=3, condition="level >= 2")
    desk = await (await gm_desk(group)).pick("More…", "Change the title, or who may join")
    await desk.send(**{"Title": "The Ford", "Seats": "4", "Who may join": ""})
    shown = as_it_is_now(board, world.hall)
    assert "The Ford" in shown and "0 of 4" in shown and "level" not in shown
    await group.do(world.nora, "award xp", character="Ash", amount=41)
    await group.do(world.sam, "award xp", character="Ash", amount=777)
    staff = await (await gm_desk(group)).pick("More…", "GMs, leads and roles")
    await staff.pick("See what a GM gave", world.nora)
    assert "41 XP" in staff.text and "gets 777" not in staff.text


async def test_a_rosters_characters_are_claimed_by_command_and_by_buttons(group):
    await dnd_world(group)
    roster = b"Name,Player,XP\nGul,alice,5\nDax,bobby,6\nJo,dee,1\nJo,cara,2"
    await group.do(group.gm, "character import", file=("roster.csv", roster))
    hand = await (await my_character(group, group.alice)).pick("More…", "Claim a character from the roster")
    await hand.pick("Claim a character", "Gul")
    await group.gm.click(hand.posted, label="Approve")
    await group.do(group.bob, "character create", name="Dax")
    assert "`Dax #5`" in await group.refused(group.bob, "character claim", character="Dax")
    assert "`Jo #7` (listed under cara)" in await group.refused(group.cara, "character claim", character="Jo")
    await group.approve(await group.do(group.cara, "character claim", character="Jo #7"))
    players = [who["details"]["player"] for who in (await group.export())["characters"][3:7]]
    assert players == [str(group.alice.id), "0", "0", str(group.cara.id)]
