"""The source systems, played late, out of order and with names mistyped."""

import pytest

from tests.group import labels, pick, refusal, said


def with_approve(result):
    [card] = (m for m in (result.response, *result.followups) if "Approve" in labels(m))
    return card


@pytest.fixture
async def crew(group):
    await group.start("dwindle", Ash="", Moth="", Juno="")
    await group.do(group.gm, "campaign set", option="play_rolls", value="free")


async def test_the_narrator_who_was_named_is_paid(group, crew):
    group.dice.faces.extend([1, 4])
    card = with_approve(await group.slash(group.alice, "roll", what="2d6"))
    assert "Withdraw" not in labels(card)
    await group.do(group.bob, "character away")
    paid = await group.approve(card)
    assert "Moth" in paid and "Juno" not in paid


async def test_a_seat_stays_with_its_player(group, crew):
    await group.do(group.gm, "dwindle seats", order="Ash, Juno, Moth")
    await group.do(group.cara, "character create", name="Vesper")
    assert "Vesper" in said(await group.do(group.alice, "dwindle setback"))


async def test_the_team_pool_is_never_emptied_in_silence(group, crew):
    await group.do(group.gm, "award xp", character="Ash", amount=12)
    await group.play(group.alice, "dwindle invest", xp=12)
    assert "Tier 1 → 2" in said(await group.do(group.alice, "history"))
    assert "2/20" in said(await group.do(group.gm, "dwindle tier", tier=3))
    await group.refused(group.gm, "campaign cost", category="tier", needed="given")


async def test_a_house_rule_prices_losing_a_bad_trait(group):
    await group.start("doctor-who", Jo="Clumsy 1")
    await group.do(group.gm, "award ap", character="Jo", amount=5)
    await group.do(group.gm, "campaign cost", category="bad-trait", needed="current*2")
    assert "AP 5 → 3" in await group.play(group.alice, "advance", trait="Clumsy")


async def test_a_second_attack_asks_for_the_dodge_again(group):
    await group.start("wod", Cujo="", Nancy="Athletics 3")
    cards = [
        await group.do(group.alice, "fast attack", value=value, damage="1", target="Nancy") for value in "12"
    ]
    for card in cards:
        await group.bob.select(card, ["3"])
    await group.approve(cards[0], 5, 9)
    again = await group.gm.click(cards[1], label="Approve")
    assert not said(again).startswith("Closed") and "approved by" not in said(again)
    assert "open" in said(await group.slash(group.gm, "pending"))


async def test_an_npcs_name_is_not_taken_for_a_characters(group):
    await group.start("wod", Cujo="", **{"Sergeant Pike": ""})
    asked = await group.slash(
        group.alice, "fast attack", value="5", damage="1", target="Sergeant", defense="2"
    )
    assert asked.response.ephemeral or "Pike" not in said(asked)


async def test_a_denial_from_the_queue_is_shown_once(group):
    await group.start("wod", Cujo="")
    for trait in ("Brawl", "Drive"):
        await group.do(group.alice, "advance", trait=trait)
    await pick(group.gm, await group.slash(group.gm, "pending"), "Deny", 1)
    assert sum("Denied" in said(m) for m in group.channel.history(viewer=group.bob)) == 1


async def test_a_private_thread_keeps_its_requests(group):
    await group.start("wod", Cujo="", Mara="")
    made = await group.env.bot.get_channel(group.channel.id).create_thread(name="aside")
    await made.add_user(group.env.bot.get_guild(group.guild.id).me)
    await made.add_user(group.alice)
    thread = type(group.channel)(group.env, group.guild, group.env.backend.get_channel(made.id))
    await group.do(group.alice, "advance", where=thread, trait="Occult")
    assert "Occult" not in said(await group.slash(group.bob, "pending"))
    assert "Occult" in refusal(await group.slash(group.gm, "pending"))
