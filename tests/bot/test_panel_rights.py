"""A press acts for whoever makes it, with their rights, and shows them only what they may see."""

import pytest

from tests.group import components, labels, said
from tests.pressing import Hand, gm_desk, my_character, table_panel
from tests.watching import messages, open_thread, publicly


async def press_anothers(group, who, control):
    """As if they could reach it: a private message's controls, copied onto a public one."""
    stand_in = await table_panel(group)
    group.env.backend.get_message(group.channel.id, stand_in.id).components = [
        {"type": 1, "components": [control]}
    ]
    if "options" not in control:
        return await who.click(stand_in, custom_id=control["custom_id"])
    return await who.select(stand_in, [control["options"][0]["value"]], custom_id=control["custom_id"])


def controls(hand):
    return [each for each in components(hand.at) if "custom_id" in each]


async def test_anothers_sheet_buttons_are_refused(group):
    await group.start("coc7", Ada="", Bo="")
    sheet = await group.do(group.alice, "sheet")
    before = await group.stored()
    for label in set(labels(sheet)) - {"History", "More"}:
        assert "Ada is someone else's character" in (await Hand(group.bob, sheet).press(label)).text, label
    bob = await Hand(group.bob, sheet).press("More")
    assert bob.buttons == ["History", "Games", "Party", "My character"] and not bob.menus
    assert await group.stored() == before


async def test_no_control_of_anothers_private_panels_acts_for_its_owner(group):
    await group.start("wod", Cujo="Brawl 2", Mara="")
    await group.do(group.alice, "character create", name="Spare")
    alice = await (await my_character(group, group.alice)).pick("Switch character", "Cujo")
    gm = await gm_desk(group)
    theirs = [*controls(alice), *controls(await alice.press("Grow"))]
    theirs += controls(await alice.pick("Raise or buy", "Brawl"))
    theirs += [*controls(gm), *controls(await gm.press("Options"))]
    theirs += controls(await (await gm.press("◂ GM desk")).press("Award"))
    before = await group.stored()
    for control in theirs:
        result = await press_anothers(group, group.bob, control)
        assert not result.modal and not publicly(result), control
        assert not {"Ask", "Award", "Confirm", "Options"} & set(labels(result)), control
    assert await group.stored() == before


async def test_a_player_is_told_whose_the_desk_is(group):
    await group.start("wod", Cujo="")
    alice = await gm_desk(group, group.alice)
    assert alice.text == f"That desk is for the GMs: <@{group.gm.id}>." and alice.buttons == ["My character"]
    assert group.gm.id not in group.pinged()


async def test_a_former_gms_open_panel_pays_nothing(group):
    await group.start("wod", Cujo="")
    await group.do(group.gm, "campaign gm add", who=group.bob)
    bob = await (await gm_desk(group, group.bob)).press("Award")
    await group.do(group.gm, "campaign gm remove", who=group.bob)
    assert "Only a GM" in (await bob.press("Award")).text
    assert not (await group.ratings("Cujo")).get("bp")


async def test_the_party_panel_keeps_private_sheets_npcs_and_secrets_back(group):
    await group.start("wod", Cujo="Brawl 2", Mara="")
    await group.quietly(group.gm, "character create", name="The Stranger")
    await group.quietly(group.gm, "award bp", character="Cujo", amount=77, secret=True)
    bob = await Hand(group.bob, await table_panel(group)).press("Party")
    assert "77" not in bob.text and list(bob.rows("Open a sheet")) == ["Cujo", "Mara"]
    party = controls(bob)[0]
    assert "0 BP" in (await bob.pick("Open a sheet", "Cujo")).text
    assert "77" not in (await bob.press("History")).text
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    assert "Sheets are private" in said(await press_anothers(group, group.bob, party))
    assert list((await bob.press("Party", await table_panel(group))).rows("Open a sheet")) == ["Mara"]


async def test_a_request_made_secret_by_its_menu_never_reaches_the_channel(group):
    await group.start("wod", Cujo="Brawl 2")
    alice = await (await my_character(group, group.alice)).press("Grow")
    await (await alice.pick("Raise or buy", "Brawl")).press("More options")
    assert "Secret" in (await alice.pick("Secret", "Yes")).text
    await alice.press("Ask")
    assert all(message.ephemeral for message in messages(alice.last))
    assert "Brawl" in said(await group.slash(group.gm, "pending"))


async def test_terms_that_read_a_closed_sheet_are_not_previewed(group):
    await group.start("wod", Cujo="Brawl 2", Mara="Dexterity 5, Stamina 4")
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    alice = await (await my_character(group, group.alice)).pick("More", "Fast D10: attack")
    await (await alice.pick("Value", "Brawl")).pick("Damage", "Brawl")
    await alice.pick("Target", "Mara")
    assert "only the GMs may see" in alice.text and "%" not in alice.text


async def test_what_moved_names_no_secret_of_anothers(group):
    await group.start("wod", Cujo="Brawl 2", Mara="")
    alice = await (await my_character(group, group.alice)).press("Grow")
    await alice.pick("Raise or buy", "Brawl")
    await group.quietly(group.gm, "award bp", character="Mara", amount=77, secret=True)
    await group.do(group.gm, "campaign cost", category="skill", needed="new+1")
    await alice.press("Ask")
    assert (
        "nothing was sent" in alice.text
        and "Since you last looked" in alice.text
        and "Mara" not in alice.text
    )


async def drafts(group):
    return await group.env.bot.database.read(lambda c: c.exec_driver_sql("SELECT body FROM drafts").all())


@pytest.mark.parametrize("how", ["forget-me", "a week"])
async def test_drafts_are_erased(group, how):
    await group.start("wod", Cujo="Brawl 2", Mara="")
    alice = await (await my_character(group, group.alice)).press("Claim points")
    await (await (await alice.pick("Amount", "2")).press("Give the reason")).send(Reason="Private words")
    assert "Private words" in str(await drafts(group))
    if how == "forget-me":
        await group.alice.click((await group.slash(group.alice, "forget-me")).response, label="Forget me")
    else:
        group.env.backend.advance_clock(8 * 86400)
        await (await my_character(group, group.bob)).press("Roll")
    assert "Private words" not in str(await drafts(group))


async def test_a_preview_is_the_same_whatever_secrets_it_would_meet(group):
    await group.start("blades", Ada="", Bo="")
    await group.do(group.gm, "award points", character="Ada", pool="upgrade boxes", amount=1)

    async def bobs_preview():
        bob = await (await my_character(group, group.bob)).press("Grow")
        return await bob.pick("Raise or buy", "Workshop")

    before = (await bobs_preview()).text
    await group.quietly(group.gm, "character set", character="Ada", trait="Workshop", rating=1, secret=True)
    bob = await bobs_preview()
    assert "Ask" in bob.buttons and bob.text == before
    assert "only a GM can see" in (await bob.press("Ask")).text and not bob.posted


async def test_the_desk_warns_before_it_shows_an_npc(group):
    await group.start("coc7", Ada="")
    await group.quietly(group.gm, "character create", name="Villain")
    gm = await (await (await gm_desk(group)).press("Track")).pick("Who", "Villain")
    await (await gm.pick("Trait", "Hit Points")).pick("Change", "-3")
    assert "shows this NPC to the whole table" in gm.text
    await (await gm.pick("Secret", "Yes")).press("Track")
    assert not gm.posted


async def test_anothers_secret_entry_does_not_open_from_a_copied_menu(group):
    await group.start("wod", Cujo="", Mara="")
    await group.quietly(group.gm, "award bp", character="Cujo", amount=77, secret=True)
    menu = controls(await (await my_character(group, group.alice)).press("History"))[0]
    assert "77" in menu["options"][0]["label"]
    assert "There is no entry" in said(await press_anothers(group, group.bob, menu))


async def test_what_was_asked_in_a_private_thread_is_asked_again_in_secret(group):
    await group.start("wod", Cujo="Brawl 2")
    thread = await open_thread(group, group.channel, "aside", private_to=[group.alice])
    card = await group.do(group.alice, "advance", where=thread, trait="Brawl", reason="I am the traitor")
    await group.gm.click(card, label="Deny")
    alice = await (await my_character(group, group.alice)).press("History")
    await (await alice.pick("Open an entry", next(iter(alice.rows("Open an entry"))))).press("Ask again")
    assert "traitor" in alice.text
    assert not (await alice.press("Ask")).posted


async def test_a_roll_that_a_secret_calls_for_is_secret(group):
    await group.start("coc7", Ada="INT 70")
    loss = await group.quietly(group.gm, "track", trait="Sanity", change="-5", character="Ada", secret=True)
    gm = await Hand(group.gm, loss).press("Roll INT")
    group.dice.faces.append(30)
    assert not (await gm.press("Roll")).posted and not group.dice.faces
