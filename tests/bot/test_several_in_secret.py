"""What is done for several characters tells nobody more than it would if done for each alone."""

import pytest

from tests.bot.test_several import ABOARD, ASHORE, CHOOSING, CREW
from tests.group import said
from tests.trying import try_rules
from tests.watching import channel_text, number_of, privately, publicly, read


@pytest.fixture
async def coc(group):
    await group.start("coc7", Cujo="Listen 60", Mara="Listen 45", Orla="Listen 30")
    return group


async def entry_for(group, who, message):
    return await read(group, who, "history", entry=number_of(message))


async def test_a_secret_roll_is_shown_to_each_in_parts(coc):
    roll = await coc.quietly(
        coc.gm, "roll", what="Listen", character="Cujo, Mara", secret=True, dice=[17, 88]
    )
    alices = await entry_for(coc, coc.alice, roll)
    assert "Cujo rolls Listen 60%" in alices and "🎲 17" in alices
    assert "Mara" not in alices and "88" not in alices
    assert "Listen" not in await entry_for(coc, coc.cara, roll)
    assert "✓ 0 ticks" in await read(coc, coc.bob, "sheet", character="Cujo")


async def test_one_secret_rating_keeps_a_party_roll_from_the_table(coc):
    await coc.quietly(coc.gm, "character set", character="Cujo", trait="Listen", rating=83, secret=True)
    roll = await coc.quietly(coc.gm, "roll", what="Listen", character="party", dice=[70, 70, 70])
    assert "rests on something secret" in said(roll)
    assert "Rolls for" not in channel_text(coc.channel, coc.bob)
    bobs = await entry_for(coc, coc.bob, roll)
    assert "Mara rolls Listen 45%" in bobs and "83" not in bobs and "Cujo" not in bobs
    assert "Listen 83%" in await entry_for(coc, coc.alice, roll)
    await coc.do(coc.gm, "roll", what="Swim", character="party", dice=[70, 70, 70])


async def test_a_secret_tick_is_not_given_away_by_being_skipped(coc):
    await coc.quietly(coc.gm, "tick", character="Cujo", trait="Listen", secret=True)
    ticks = await coc.quietly(coc.gm, "tick", character="party", trait="Listen")
    assert "Cujo" not in await entry_for(coc, coc.bob, ticks)


async def test_an_npc_in_a_list_is_named_only_for_a_roll(coc):
    await coc.quietly(coc.gm, "character create", name="Ghoul")
    ticks = await coc.slash(coc.gm, "tick", trait="Listen", character="Ghoul, Mara")
    assert "Mara ticks" in publicly(ticks) and "Ghoul ticks" in privately(ticks)
    await coc.quietly(coc.gm, "character set", trait="Swim", rating=50, character="Ghoul, Mara")
    assert "Ghoul" not in channel_text(coc.channel, coc.bob) + await read(coc, coc.bob, "history")
    assert "Ghoul rolls" in said(
        await coc.do(coc.gm, "roll", what="1d6", character="Ghoul, Mara", dice=[1, 2])
    )


async def test_setting_private_sheets_tells_no_player_of_anothers_rating(coc):
    await coc.do(coc.gm, "campaign set", option="sheets", value="private")
    both = await coc.quietly(coc.gm, "character set", trait="Listen", rating=77, character="Mara, Orla")
    assert "Orla" not in await entry_for(coc, coc.bob, both)
    only_cujo = await coc.quietly(coc.gm, "character set", trait="Listen", rating=77, character="party")
    assert "doesn't apply: Mara and Orla" in said(only_cujo)
    assert "Mara" not in await entry_for(coc, coc.alice, only_cujo)


async def test_the_groups_secret_rating_is_in_nobodys_part():
    played = await try_rules(
        CREW,
        ABOARD
        + """
        as GM: /character set trait:Morale rating:1 character:party secret:True
        as GM: /roll what:Morale character:party (dice: 1, 1)
        as Bob: /history entry:6
        """,
    )
    assert "Kay rolls Morale 1" in played[4] and "#6" in played[4]
    assert "Morale" not in played[5]


async def test_a_card_for_a_list_is_kept_from_the_table_if_it_names_an_npc():
    played = await try_rules(
        CHOOSING,
        ASHORE
        + """
        as GM: /character create name:Ghoul
        as GM: /tick trait:Swim character:Ghoul, Kay
        """,
    )
    assert "Ghoul: Which water?" in played[3] and "only Gwen (GM) sees this" in played[3]


async def test_whoever_chooses_last_is_not_shown_the_others_parts():
    played = await try_rules(
        CHOOSING,
        ASHORE
        + """
        as GM: /character set character:Kay trait:Swim rating:41 secret:True
        as GM: pick calm
        as GM: /tick trait:Swim character:party
        as GM: pick calm
        as GM: pick calm
        as Bob: /history entry:5
        as Alice: /history entry:5
        """,
    )
    assert "Kay ticks Swim" in played[7] and "Red" not in played[7]
    assert "Red ticks Swim" in played[8] and "Kay" not in played[8]
