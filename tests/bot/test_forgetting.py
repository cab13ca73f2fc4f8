"""`/forget-me` changes the bot's own references to a person, and nothing that anyone typed."""

import json
import re

import pytest

from tests.group import components, said
from tests.old_export import GM, OldExport
from tests.watching import as_it_stands, number_of, read

NOBODY = "A former player"


async def forget(group, who):
    asked = await group.slash(who, "forget-me")
    await who.click(asked.response, label="Forget me")
    assert str(who.id) not in json.dumps(await group.export())


async def change_name(group, who, name):
    group.env.backend.edit_member(group.guild.id, who.id, {"nick": name})
    await group.env.settle()


async def history(group, **options):
    return await read(group, group.gm, "history", **options)


async def exported(group):
    return json.dumps(await group.export(), ensure_ascii=False)


@pytest.fixture
async def alice(group):
    """A player whose display name is an everyday word in other people's text."""
    await group.start("v5")
    alice = group.member("Alice")
    await group.do(alice, "character create", name="Ines")
    await group.do(group.bob, "character create", name="Casimir")
    return alice


async def test_a_trait_keeps_its_name_when_a_member_of_that_name_is_forgotten(group):
    await group.start("coc7")
    luck = group.member("Luck")
    await group.do(luck, "character create", name="Ines")
    changed = await group.do(group.gm, "character set", character="Ines", trait="Luck", rating=60)
    await forget(group, luck)
    assert "Luck 50 → 60" in await history(group, entry=number_of(changed))
    assert f"{NOBODY} 50" not in await history(group)
    assert f"{NOBODY} 50" not in await exported(group)
    assert f"By {NOBODY}" in await history(group, entry=1)


async def test_a_character_named_after_its_player_keeps_its_name(group):
    await group.start("v5")
    cara = group.member("Cara")
    await group.do(cara, "character create", name="Cara Vale")
    await group.do(group.gm, "award xp", character="Cara Vale", amount=3)
    await forget(group, cara)
    told = await history(group)
    assert "Cara Vale joins the campaign" in told
    assert "Cara Vale gets 3 XP" in told
    assert "Cara Vale: +3 XP" in await read(group, group.gm, "session recap")
    assert f"{NOBODY} Vale" not in await exported(group)


async def test_another_players_note_stays_as_it_was_typed(group, alice):
    noted = await group.do(group.bob, "character note", name="Sire", text="Alice Liddell")
    await forget(group, alice)
    assert "Alice Liddell" in await group.sheet("Casimir")
    assert "Sire: Alice Liddell" in await history(group, entry=number_of(noted))


async def test_a_reason_stays_as_it_was_typed(group, alice):
    await group.do(group.gm, "award xp", character="Casimir", amount=3, reason="Alice now plays along")
    await group.play(group.bob, "advance", trait="Brawl", reason="sparring with Alice")
    await forget(group, alice)
    told = await history(group)
    assert "Alice now plays along" in told
    assert "sparring with Alice" in told


@pytest.mark.parametrize("later_name", ["Alice", "Wren"])
async def test_a_handover_and_its_undo_lose_the_name(group, alice, later_name):
    handed = await group.do(group.gm, "character transfer", character="Casimir", player=alice)
    assert "Alice now plays Casimir" in await group.undo(entry=number_of(handed))
    await change_name(group, alice, later_name)
    await group.do(alice, "character note", name="Clan", text="Brujah")
    await forget(group, alice)
    assert (await history(group)).count(f"{NOBODY} now plays Casimir") == 2
    assert not re.search("Alice|Wren", await history(group) + await exported(group))


@pytest.mark.parametrize("later_name", ["Alice", "Wren"])
async def test_a_denied_handover_loses_the_name(group, alice, later_name):
    card = await group.do(group.bob, "character transfer", player=alice)
    await group.gm.click(card, label="Deny")
    assert "Casimir is to be handed to Alice" in await history(group)
    await change_name(group, alice, later_name)
    await group.do(alice, "character note", name="Clan", text="Brujah")
    await forget(group, alice)
    assert f"casimir is to be handed to {NOBODY.lower()}" in (await history(group)).lower()
    assert not re.search("Alice|Wren", await history(group) + await exported(group))


async def test_a_handover_to_a_namesake_keeps_the_name(group, alice):
    namesake = group.member("Alice")
    handed = await group.do(group.gm, "character transfer", character="Casimir", player=namesake)
    await forget(group, alice)
    assert "Alice now plays Casimir" in await history(group, entry=number_of(handed))


async def test_her_open_cards_close_and_the_others_stay_open(group, alice):
    await group.do(group.gm, "award xp", character="party", amount=6)
    hers = [await group.do(alice, "advance", trait=trait) for trait in ("Brawl", "Drive")]
    his = await group.do(group.bob, "advance", trait="Occult")
    await forget(group, alice)
    for card in hers:
        posted = as_it_stands(group.channel, card)
        assert re.match(r"(<@&?\d+>\s*)*Closed", said(posted)), said(posted)
        assert components(posted) == []
        assert "Alice" not in said(posted)
    assert "Ines" not in await read(group, group.gm, "pending")
    assert "approved by" in await group.approve(his)


async def test_an_open_handover_to_her_no_longer_names_her(group, alice):
    await group.do(group.bob, "character transfer", player=alice)
    await forget(group, alice)
    assert "Alice" not in await read(group, group.gm, "pending")


def old_campaign(member):
    """The member was handed Ada in entry 5, which entries 7, 14, 17 and 22 undo in turn."""
    old = OldExport("coc7")
    old.seat("3", member)
    old.replace("=Dee now plays", f"{member.name} now plays")
    return old


async def test_an_old_entry_keeps_a_trait_named_like_the_member(group):
    luck = group.member("Luck")
    old = old_campaign(luck)
    changed = old.set_trait(3, "Luck", 60)
    await old.import_into(group)
    await forget(group, luck)
    assert "Luck 50 → 60" in await history(group, entry=changed)
    assert f"{NOBODY} 50" not in await exported(group)
    assert f"{NOBODY} now plays Ada" in await history(group, entry=5)


async def test_old_entries_keep_a_character_named_after_its_player(group):
    cara = group.member("Cara")
    old = old_campaign(cara)
    old.replace("=Dee", "Cara Vale")
    await old.import_into(group)
    await forget(group, cara)
    told = await history(group)
    assert "Cara Vale joins the campaign" in told
    assert "Cara Vale rolls Luck 50" in told
    assert "Cara now plays" not in told
    assert f"{NOBODY} Vale" not in await exported(group)


async def test_old_notes_and_reasons_stay_as_they_were_typed(group):
    alice = group.member("Alice")
    old = old_campaign(alice)
    noted = old.note(3, "Sire", "Alice Liddell", by="4")
    changed = old.set_trait(3, "Luck", 60, reason="Alice now plays along")
    await old.import_into(group)
    await forget(group, alice)
    assert "Alice Liddell" in await group.sheet("Çelik")
    assert "Sire: Alice Liddell" in await history(group, entry=noted)
    assert "Alice now plays along" in await history(group, entry=changed)


async def test_old_entries_lose_her_mentions_and_the_bots_own_phrases(group):
    alice = group.member("Alice")
    old = old_campaign(alice)
    denied = old.add("denied", 3, "Denied: Çelik is to be handed to Alice", by="4", approved_by=GM)
    old.set_trait(3, "Luck", 60, reason=f"a gift from {alice.mention}")
    await old.import_into(group)
    await forget(group, alice)
    told = await history(group)
    assert told.count(f"{NOBODY} now plays Ada") == 5
    assert "a gift from" in told
    assert f"is to be handed to {NOBODY.lower()}" in (await history(group, entry=denied)).lower()
    assert "Alice" not in told + await exported(group)


async def test_an_old_handover_and_its_undos_lose_a_name_that_has_since_changed(group):
    alice = group.member("Alice")
    await old_campaign(alice).import_into(group)
    await change_name(group, alice, "Wren")
    await forget(group, alice)
    assert (await history(group)).count(f"{NOBODY} now plays Ada") == 5
    assert "Alice" not in await exported(group)
