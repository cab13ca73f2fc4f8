"""A GM rolls, tracks, ticks, sets and refreshes for the party or a list, in one entry."""

import pytest

from tests.group import said
from tests.trying import try_rules
from tests.watching import number_of, read

CREW = """
name = "Crew"
pools.xp = { label = "XP", awarded = true }
dice = { sides = 6, target = 4 }
counters.passes = { on_roll = "success", per = "rating" }
[roll]
kind = "pool"
[categories.skill]
names = ["Scout", "Cook"]
cap = 6
costs.price = 0
requires = [{ that = "passes >= current", otherwise = "It needs passes." }]
[categories.ship]
shared = true
names = ["Morale"]
cap = 6
tracked = true
"""
CHOOSING = """
extends = "coc7"
name = "Deep water"
choices.water = { asks = "Which water?", words = ["calm", "rough"] }
traits.Swim.cap = "if(water = 'rough', 90, 60)"
"""
ASHORE = """
/character create name:Red
as Bob: /character create name:Kay
"""
ABOARD = """
/character create name:Red traits:Scout 2
as Bob: /character create name:Kay traits:Scout 1
as GM: /character set trait:Morale rating:3 character:party
"""


@pytest.fixture
async def coc(group):
    await group.start("coc7", Cujo="POW 60, Listen 60", Mara="POW 40, Listen 45", Orla="Listen 30")
    return group


async def test_a_party_roll_is_one_entry_with_a_result_and_a_tick_for_each(coc):
    result = await coc.do(coc.gm, "roll", what="listen", character="party", dice=[50, 50, 20])
    assert said(result).startswith("Rolls for the party: Listen\n")
    for heading in ("success: Cujo rolls Listen 60%", "Failure: Mara rolls", "success: Orla rolls"):
        assert heading.lower() in said(result).lower()
    assert ["✓ 1 tick" in await coc.sheet(name) for name in ("Cujo", "Mara", "Orla")] == [True, False, True]
    assert f"#{number_of(result)} Rolls for" in await read(coc, coc.bob, "history", character="Mara")
    await coc.undo()
    assert "✓ 1 tick" not in await coc.sheet("Cujo") + await coc.sheet("Orla")


async def test_plain_dice_are_in_each_characters_history(coc):
    await coc.do(coc.gm, "roll", what="1d20", character="Cujo; Orla", dice=[3, 4])
    assert "Rolls for Cujo and Orla: 1d20" in await read(coc, coc.cara, "history", character="Orla")
    assert "Rolls for" not in await read(coc, coc.cara, "history", character="Mara")


async def test_a_list_loses_its_own_dice_and_the_recap_says_so(coc):
    await coc.do(coc.gm, "track", trait="Sanity", change="-1d6", character="mara, cujo", dice=[4, 2])
    assert [(await coc.ratings(name))["Sanity"] for name in ("Cujo", "Mara", "Orla")] == [58, 36, 50]
    assert "• Mara: Sanity 40 → 36\n• Cujo: Sanity 60 → 58" in await read(coc, coc.gm, "session recap")


async def test_the_party_skips_those_it_cannot_be_done_for_but_a_list_is_all_or_nothing(coc):
    await coc.do(coc.gm, "tick", trait="Listen", character="Cujo")
    assert "take Cujo off the list" in await coc.refused(
        coc.gm, "tick", trait="Listen", character="Mara, Cujo"
    )
    assert "Did you mean Orla?" in await coc.refused(coc.gm, "tick", trait="Listen", character="Mara, Orlaa")
    assert "listed twice" in await coc.refused(coc.gm, "tick", trait="Listen", character="Mara, mara")
    assert "“Mara 2”" in await coc.refused(coc.gm, "tick", trait="Listen", character="Mara 2, Orla 1")
    await coc.do(coc.cara, "character away", away=True)
    result = said(await coc.do(coc.gm, "tick", trait="Listen", character="party"))
    assert "Skipped, as it doesn't apply: Cujo." in result and "Left out: Orla (away)." in result
    assert "Mara ticks Listen" in result
    assert "for any of them" in await coc.refused(coc.gm, "tick", trait="Listen", character="party")


async def test_a_player_is_refused_and_leaving_character_out_means_what_it_did(coc):
    for command, options in {
        "roll": {"what": "Listen"},
        "track": {"trait": "Luck", "change": "-1"},
        "tick": {"trait": "Listen"},
        "character set": {"trait": "Listen", "rating": 70},
    }.items():
        assert "Only a GM can act for the whole" in await coc.refused(
            coc.alice, command, character="party", **options
        )
        assert "Only a GM can act for several" in await coc.refused(
            coc.alice, command, character="Cujo, Mara", **options
        )
    assert "The GM rolls" in said(await coc.do(coc.gm, "roll", what="1d6", dice=[1]))
    assert "no character here" in await coc.refused(coc.gm, "tick", trait="Listen")


async def test_names_with_commas_or_digits(group):
    await group.start("coc7", **{"Smith, John": "", "Guard 2": "", "Smith Guard 2": ""})
    for typed, title in {
        "Smith,John": "3: Smith, John rolls",
        "Guard 2": "3: Guard 2 rolls",
        "Guard 2, Smith, John": "Rolls for Guard 2 and Smith, John",
    }.items():
        dice = [3, 3] if title.startswith("Rolls") else [3]
        assert said(await group.do(group.gm, "roll", what="1d6", character=typed, dice=dice)).startswith(
            title
        )


async def test_a_gms_own_character_is_left_to_another_gm(coc):
    await coc.quietly(coc.gm, "character create", name="Gil", traits="Listen 40")
    await coc.do(coc.gm, "character party", character="Gil", member=True)
    await coc.do(coc.gm, "campaign set", option="self_approval", value="off")
    change = {"trait": "Listen", "rating": 80}
    assert "Ask for Gil alone" in await coc.refused(coc.gm, "character set", character="Gil, Cujo", **change)
    result = await coc.do(coc.gm, "character set", character="party", **change)
    assert "Left for another GM to decide: Gil" in said(result)
    assert [(await coc.ratings(name))["Listen"] for name in ("Gil", "Cujo")] == [40, 80]
    await coc.do(coc.gm, "campaign set", option="play_rolls", value="free")
    assert "Gil rolls" in said(await coc.do(coc.gm, "roll", what="1d6", character="Gil, Cujo", dice=[1, 2]))


async def test_a_refresh_lifts_the_waits_of_those_who_have_one(group):
    await group.start("wod", Cujo="Brawl 2", Mara="Brawl 2")
    await group.do(group.gm, "award bp", character="party", amount=1)
    await group.play(group.alice, "advance", trait="Brawl", bet=1, dice=[1, 2])
    result = said(await group.do(group.gm, "character refresh", character="party"))
    assert "Cujo is refreshed" in result and "doesn't apply: Mara" in result


async def test_doctor_who_counts_each_characters_result(group):
    await group.start("doctor-who", Amy="Awareness 3", Rory="Awareness 1")
    result = await group.do(
        group.gm, "roll", what="Awareness", difficulty="6", character="party", dice=[6, 6, 1, 1]
    )
    amy, rory = said(result).split("Failure: Rory")
    assert "Fantastic: Amy" in amy and "It counts +1" in amy and "It counts" not in rory


async def test_each_dwindle_setback_pays_its_roller_and_its_narrator(group):
    await group.start("dwindle", Ash="", Bex="", Cy="")
    await group.do(group.gm, "dwindle seats", order="Ash, Bex, Cy")
    await group.do(group.gm, "roll", what="1d6", character="party", dice=[1, 1, 4])
    earned = [(await group.ratings(name)).get("xp", 0) for name in ("Ash", "Bex", "Cy")]
    assert sum(earned) == 4 and max(earned) == 2


async def test_fast_checks_take_a_list(coc):
    result = await coc.do(
        coc.gm, "fast check", value="5", difficulty="9", character="Cujo, Mara", dice=[4, 3]
    )
    assert "1 success: Cujo checks" in said(result) and "Failure: Mara checks" in said(result)


async def test_the_groups_trait_moves_once_and_counters_move_for_each():
    played = await try_rules(
        CREW,
        ABOARD
        + """
        as GM: /track trait:Morale change:-1d2 character:Red, Kay (dice: 2)
        as GM: /roll what:Scout character:party (dice: 1, 2, 6)
        as GM: /tick trait:Scout amount:1 character:party
        """,
    )
    assert "A sheet change for the group: Morale" in played[2] and played[2].count("Morale 3") == 1
    assert played[3].count("Morale 3 → 1") == 1 and "Red" not in played[3]
    assert "★ Kay may now raise Scout" in played[4] and "★ Red" not in played[4]
    assert "0 → 1" in played[5] and "1 → 2" in played[5]


async def test_each_character_makes_their_own_choice_on_one_card():
    played = await try_rules(
        CHOOSING,
        ASHORE
        + """
        as GM: /tick trait:Swim character:party
        as Bob: pick rough
        as Alice: pick rough
        as Bob: pick calm
        """,
    )
    assert "Red: Which water?" in played[2] and "that character's player" in played[3]
    assert "Kay: Which water?" in played[4]
    assert "Red ticks Swim" in played[5] and "Kay ticks Swim" in played[5]


async def test_a_gm_is_offered_the_party_and_lists_and_a_player_is_not(coc):
    for command in ("roll", "track", "tick", "character set", "fast check"):
        assert "party" in await coc.choices(coc.gm, command, "character")
        assert list(await coc.choices(coc.gm, command, "character", "cujo, ma")) == ["Cujo, Mara"]
        assert list(await coc.choices(coc.alice, command, "character")) == ["Cujo"]
    assert "party" not in await coc.choices(coc.gm, "advance", "character")
    await coc.do(coc.gm, "tick", trait="Listen", character="Cujo")
    assert "Listen" in await coc.choices(coc.gm, "tick", "trait", "lis", character="party")
    assert "Listen" in await coc.choices(coc.gm, "roll", "what", "lis", character="Cujo, Mara")
