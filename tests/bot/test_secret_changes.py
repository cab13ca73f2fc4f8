"""A secret belongs to one change. It neither spreads to what follows nor leaks through it."""

import json
import re

import pytest

from tests.group import Group, labels, refusal, said
from tests.old_export import GM, OldExport
from tests.watching import (
    SteadyDice,
    channel_text,
    decide_from_pending,
    messages,
    number_of,
    open_thread,
    press_undo,
    privately,
    publicly,
    read,
)


@pytest.fixture
async def coterie(group):
    await group.start("v5", Ines="", Casimir="", Orla="")


async def award_secretly(group, character, amount, **options):
    """Returns the entry's number."""
    options |= {"character": character, "amount": amount, "secret": True}
    return number_of(await group.quietly(group.gm, "award points", **options))


async def award(group, character, amount, **options):
    return await group.do(group.gm, "award points", character=character, amount=amount, **options)


async def sheet(group, who, character):
    return await read(group, who, "sheet", character=character)


async def xp(group, who, character):
    return int(re.search(r"^(-?\d+) XP", await sheet(group, who, character), re.MULTILINE)[1])


def seen_by_cara(group):
    return channel_text(group.channel, group.cara)


# Awards to the party


async def test_a_party_award_after_a_secret_one_is_public_with_the_totals_the_table_knows(group, coterie):
    await award_secretly(group, "Ines", 7)
    told = said(await award(group, "party", 2))
    for name in ("Ines", "Casimir", "Orla"):
        assert f"{name}: XP 0 → 2" in told
    assert "Secret" not in told
    assert await xp(group, group.cara, "Ines") == 2
    assert await xp(group, group.alice, "Ines") == 9
    assert await xp(group, group.gm, "Ines") == 9


async def test_the_gm_who_awards_gets_the_true_totals_in_private(group, coterie):
    await award_secretly(group, "Ines", 7)
    result = await group.slash(group.gm, "award xp", character="party", amount=2)
    assert "Ines: XP 0 → 2" in publicly(result)
    assert "Ines: XP 7 → 9" in privately(result)
    assert "7 → 9" not in seen_by_cara(group)


async def test_an_award_that_touches_no_secret_has_no_private_version(group, coterie):
    await award_secretly(group, "Ines", 7)
    result = await group.slash(group.gm, "award xp", character="Casimir", amount=2)
    assert "Casimir: XP 0 → 2" in publicly(result)
    assert privately(result) == ""


async def test_an_entry_shows_each_reader_the_totals_that_they_know(group, coterie):
    await award_secretly(group, "Ines", 7)
    await award_secretly(group, "Casimir", 4)
    entry = number_of(await award(group, "party", 2))
    for who, ines, casimir in (
        (group.alice, "7 → 9", "0 → 2"),
        (group.bob, "0 → 2", "4 → 6"),
        (group.gm, "7 → 9", "4 → 6"),
    ):
        told = privately(await group.slash(who, "history", entry=entry))
        assert f"Ines: XP {ines}" in told
        assert f"Casimir: XP {casimir}" in told
    told = await read(group, group.cara, "history", entry=entry)
    assert "Ines: XP 0 → 2" in told
    assert "Casimir: XP 0 → 2" in told
    assert "4 → 6" not in await read(group, group.alice, "history")
    assert not re.search("7 → 9|4 → 6", seen_by_cara(group))


async def test_the_others_requests_pings_and_recap_stay_public(group, coterie):
    await award_secretly(group, "Ines", 7)
    await group.slash(group.gm, "award xp", character="party", amount=3)
    before = group.pinged().count(group.gm.id)
    card = await group.do(group.bob, "advance", trait="Brawl")
    assert group.pinged().count(group.gm.id) == before + 1
    await group.approve(card)
    recap = said(await group.do(group.gm, "session end"))
    assert "Ines, Casimir and Orla: +3 XP" in recap
    assert "Brawl" in recap
    assert "+7" not in recap


async def test_undoing_a_public_award_is_public_with_the_totals_the_table_knows(group, coterie):
    await award_secretly(group, "Ines", 7)
    await press_undo(group, number_of(await award(group, "party", 2)))
    assert seen_by_cara(group).count("XP 2 → 0") == 3
    assert "9 → 7" not in seen_by_cara(group)
    assert await xp(group, group.cara, "Ines") == 0
    assert await xp(group, group.alice, "Ines") == 7


async def test_beats_convert_for_the_table_as_they_would_with_no_secret(group):
    await group.start("cofd", Ines="", Casimir="", Orla="")
    await award_secretly(group, "Ines", 3, pool="beats")
    first = said(await award(group, "party", 3, pool="beats"))
    assert "Ines: Beats 0 → 3" in first
    assert "Experiences 0 → 1" not in first
    assert "1 Beat · 1 Experience" in await sheet(group, group.alice, "Ines")
    assert "3 Beats" in await sheet(group, group.cara, "Ines")
    second = said(await award(group, "party", 3, pool="beats"))
    assert "Ines: Beats 3 → 6" in second
    assert "Ines: Beats 6 → 1 · Experiences 0 → 1" in second
    assert "4 Beats · 1 Experience" in await sheet(group, group.alice, "Ines")
    assert "1 Beat · 1 Experience" in await sheet(group, group.cara, "Ines")


async def test_a_level_is_announced_when_the_public_total_reaches_it(group):
    await group.start("dnd5e", Ines="Fighter 1", Casimir="Rogue 1")
    await award_secretly(group, "Ines", 250, pool="xp")
    first = said(await award(group, "party", 100, pool="xp"))
    assert "Ines: XP 0 → 100" in first
    assert "may now take a level" not in first
    assert "Levels to take: 1" in await sheet(group, group.alice, "Ines")
    assert "Levels to take" not in await sheet(group, group.cara, "Ines")
    second = said(await award(group, "party", 200, pool="xp"))
    assert "Ines: XP 100 → 300" in second
    assert "Ines may now take a level" in second


# The development phase and the pot


@pytest.fixture
async def ticks(group):
    """Two public ticks and a secret one. Each check rolls 86, and then adds 9."""
    await group.start("coc7", Ines="Dodge 40, Occult 20", Casimir="Dodge 30", Orla="")
    group.dice.afterwards = SteadyDice(85)
    await group.do(group.gm, "tick", character="Ines", trait="Dodge")
    await group.quietly(group.gm, "tick", character="Ines", trait="Occult", secret=True)
    await group.do(group.gm, "tick", character="Casimir", trait="Dodge")


async def test_a_secret_tick_is_checked_but_left_out_of_the_partys_development_phase(group, ticks):
    card = await group.do(group.gm, "develop")
    assert "2 checks" in said(card)
    assert "Occult" not in said(card)
    result = await group.gm.click(card, label="Approve")
    assert "2 of 2 traits grew" in publicly(result)
    assert "Dodge 40 → 49" in publicly(result)
    assert "Occult" not in publicly(result)
    assert "Occult 20 → 29" in privately(result)
    assert "Occult 20 → 29" in privately(await group.slash(group.alice, "history", entry=number_of(result)))
    assert "Occult 29" in await sheet(group, group.alice, "Ines")
    assert "Occult 20" in await sheet(group, group.cara, "Ines")


async def test_a_secret_check_is_in_neither_the_dice_nor_the_recap(group, ticks):
    await group.approve(await group.do(group.gm, "develop"))
    history = await read(group, group.cara, "history")
    assert re.findall("🎲 (.*)", history) == ["86 9 86 9"]
    recap = said(await group.do(group.gm, "session end"))
    assert "1 roll, 4 dice in all" in recap
    assert "Dodge 40 → 49" in recap
    assert "Occult" not in history + recap


async def test_the_end_of_a_session_offers_the_public_ticks_in_public(group, ticks):
    ended = await group.slash(group.gm, "session end")
    assert "2 checks" in publicly(ended)
    assert "Occult" not in publicly(ended)
    [card] = (
        message for message in messages(ended) if "Approve" in labels(message) and not message.ephemeral
    )
    assert "2 of 2 traits grew" in await group.approve(card)
    assert "Occult 29" in await sheet(group, group.alice, "Ines")


async def test_secret_beats_stay_in_the_pot_until_they_are_revealed(group):
    await group.start("cofd", Ines="", Casimir="", Orla="")
    await group.do(group.gm, "campaign set", option="group_beats", value="on")
    secret = await award_secretly(group, "Ines", 3, pool="beats")
    assert "into the pot: Beats 0 → 6" in said(await award(group, "Casimir", 6, pool="beats"))
    assert "In the pot: 6 Beats" in await read(group, group.cara, "party")
    assert "+2 Beats each, from the pot" in said(await group.do(group.gm, "session end"))
    assert "2 Beats" in await sheet(group, group.gm, "Ines")
    assert "In the pot: 3 Beats" in privately(await group.slash(group.gm, "party"))
    assert "In the pot: 3" not in await read(group, group.cara, "party")
    await group.do(group.gm, "session start")
    await group.do(group.gm, "reveal", entry=secret)
    assert "In the pot: 3 Beats" in await read(group, group.cara, "party")
    assert "+1 Beat each, from the pot" in said(await group.do(group.gm, "session end"))
    assert "3 Beats" in await sheet(group, group.cara, "Orla")


# One character's requests


async def test_a_request_that_public_points_pay_for_is_public_and_shows_that_balance(group, coterie):
    await award(group, "Ines", 4)
    await award_secretly(group, "Ines", 7)
    card = await group.do(group.alice, "advance", trait="Brawl")
    assert "Ines has 4 XP" in said(card)
    assert "XP 4 → 1" in await group.approve(card)
    assert "Brawl" in await sheet(group, group.cara, "Ines")
    assert await xp(group, group.cara, "Ines") == 1
    assert await xp(group, group.alice, "Ines") == 8


async def test_a_request_that_needs_secret_points_is_secret(group, coterie):
    await award(group, "Ines", 2)
    await award_secretly(group, "Ines", 7)
    assert "Ines has 9 XP" in said(await group.quietly(group.alice, "advance", trait="Brawl"))
    await decide_from_pending(group, "Brawl")
    assert await xp(group, group.alice, "Ines") == 6
    assert await xp(group, group.cara, "Ines") == 2
    assert "Brawl" not in await read(group, group.cara, "history") + seen_by_cara(group)


async def test_a_request_to_raise_a_secret_rating_is_secret(group, coterie):
    await award(group, "Ines", 20)
    await group.quietly(group.gm, "character set", character="Ines", trait="Brawl", rating=2, secret=True)
    assert "Brawl 2 → 3" in said(await group.quietly(group.alice, "advance", trait="Brawl"))
    assert "Brawl" not in await read(group, group.cara, "pending") + seen_by_cara(group)


async def test_an_open_secret_card_does_not_stop_the_first_public_ping(group, coterie):
    await group.do(group.gm, "campaign set", option="pings", value="first")
    await award(group, "party", 6)
    await group.quietly(group.alice, "advance", trait="Occult", secret=True)
    before = group.pinged().count(group.gm.id)
    await group.do(group.bob, "advance", trait="Brawl")
    assert group.pinged().count(group.gm.id) == before + 1
    await group.do(group.cara, "advance", trait="Brawl")
    assert group.pinged().count(group.gm.id) == before + 1


async def test_public_cards_warn_of_the_same_points_by_the_public_balance(group, coterie):
    await award(group, "Ines", 4)
    await award_secretly(group, "Ines", 7)
    await group.do(group.alice, "advance", trait="Brawl")
    assert "Counts on the same" in said(await group.do(group.alice, "advance", trait="Drive"))


async def test_public_cards_do_not_warn_of_points_spent_in_secret(group, coterie):
    await award(group, "Ines", 7)
    await group.quietly(group.alice, "advance", trait="Occult", secret=True)
    await decide_from_pending(group, "Occult")
    await group.do(group.alice, "advance", trait="Brawl")
    card = said(await group.do(group.alice, "advance", trait="Drive"))
    assert "Ines has 7 XP" in card
    assert "Counts on the same" not in card


async def test_public_cards_do_not_warn_of_an_open_secret_card(group, coterie):
    await award(group, "Ines", 4)
    await group.quietly(group.alice, "advance", trait="Occult", secret=True)
    assert "Counts on the same" not in said(await group.do(group.alice, "advance", trait="Brawl"))
    assert "Counts on the same" not in await read(group, group.cara, "pending")


# Catching up, and awards to several


async def test_catching_up_levels_with_what_the_others_are_known_to_have_earned(group):
    await group.start("v5", Ines="", Casimir="")
    await award(group, "party", 4)
    await award_secretly(group, "Ines", 20)
    await award_secretly(group, "Casimir", 30)
    await group.do(group.cara, "character create", name="Orla")
    assert "Orla: XP 0 → 4" in said(await group.do(group.gm, "award catch-up", character="Orla"))
    assert await xp(group, group.gm, "Orla") == 4


async def test_a_secret_award_to_several_shows_each_player_only_their_own_part(group, coterie):
    given = await group.quietly(group.gm, "award xp", character="Ines 7, Casimir 1", secret=True)
    assert "Ines: XP 0 → 7" in said(given)
    assert "Casimir: XP 0 → 1" in said(given)
    for who, own, other_name, other_amount in (
        (group.alice, "XP 0 → 7", "Casimir", r"→ 1\b|\b1 XP"),
        (group.bob, "XP 0 → 1", "Ines", r"→ 7\b|\b7 XP"),
    ):
        history = await read(group, who, "history")
        newest = int(re.search(r"#(\d+)", privately(await group.slash(who, "history")))[1])
        entry = await read(group, who, "history", entry=newest)
        recap = await read(group, who, "session recap")
        assert own in history
        assert own in entry
        assert other_name not in entry + history.replace(f"{other_name} joins the campaign", "")
        assert not re.search(other_amount, history + entry + recap)
        assert "XP" not in await read(group, who, "history", character=other_name)
        assert await xp(group, who, other_name) == 0


# Goals


async def test_a_public_award_does_not_announce_a_goal_on_a_secret_trait(group, coterie):
    await group.quietly(group.gm, "character set", character="Ines", trait="Dominate", rating=1, secret=True)
    await group.quietly(group.alice, "plan add", trait="Dominate")
    assert "Ines: XP 0 → 20" in said(await award(group, "party", 20))
    assert "Dominate" not in await read(group, group.cara, "history") + seen_by_cara(group)
    assert "Dominate" in await read(group, group.alice, "plan show")


async def test_a_public_award_announces_an_ordinary_goal(group, coterie):
    await group.slash(group.alice, "plan add", trait="Brawl")
    assert "Ines's goal, Brawl 1, is within reach" in said(await award(group, "party", 3))


async def test_a_goal_is_announced_when_the_public_total_reaches_it(group, coterie):
    await group.slash(group.alice, "plan add", trait="Strength")
    await award_secretly(group, "Ines", 7)
    assert "Strength" not in said(await award(group, "party", 4))
    assert "Ines's goal, Strength 2, is within reach" in said(await award(group, "party", 6))


async def test_goals_are_in_the_history_of_their_player_and_the_gms_alone(group, coterie):
    await group.slash(group.alice, "plan add", trait="Larceny")
    await group.slash(group.alice, "plan remove", trait="Larceny")
    numbers = [entry["id"] for entry in (await group.export())["ledger"] if entry["kind"].startswith("plan")]
    assert len(numbers) == 2
    for options in ({}, {"character": "Ines"}, *({"entry": number} for number in numbers)):
        assert "Larceny" not in await read(group, group.cara, "history", **options)
        for who in (group.alice, group.gm):
            result = await group.slash(who, "history", **options)
            assert "Larceny" in privately(result)
            assert "Larceny" not in publicly(result)


async def test_another_players_plan_is_refused(group, coterie):
    await group.slash(group.alice, "plan add", trait="Larceny")
    assert "Larceny" not in await group.refused(group.cara, "plan show", character="Ines")
    assert "Larceny" not in str(await group.choices(group.cara, "plan remove", "trait", character="Ines"))
    for who in (group.alice, group.gm):
        assert "Larceny" in refusal(await group.slash(who, "plan show", character="Ines"))


# Hidden characters


@pytest.fixture
async def prince(group, coterie):
    await group.quietly(group.gm, "character create", name="Prince")
    await group.quietly(group.gm, "character note", character="Prince", name="Weakness", text="silver bells")


async def assert_hidden(group, name, note):
    """Cara finds no trace of the character, and the GM still has all of it."""
    seen = [await read(group, group.cara, command) for command in ("party", "history", "session recap")]
    seen.append(str(await group.choices(group.cara, "sheet", "character")))
    seen.append(str((await group.file(group.cara, "character export", character="all"))[1]))
    seen.append(publicly(await group.slash(group.gm, "award points", character="party", amount=1)))
    assert [text for text in seen if name in text or note in text] == []
    assert note not in await group.refused(group.cara, "sheet", character=name)
    assert note in refusal(await group.slash(group.gm, "sheet", character=name))
    assert name not in await read(
        group, group.gm, "history", entry=(await group.export())["ledger"][-1]["id"]
    )


async def test_an_npc_stays_hidden_when_its_gm_steps_down(group, prince):
    former = group.gm
    group.gm = group.member("heir")
    await group.do(former, "campaign gm add", who=group.gm)
    await group.do(group.gm, "campaign gm remove", who=former)
    await assert_hidden(group, "Prince", "silver bells")


async def test_an_npc_stays_hidden_when_another_gm_imports_the_campaign(group, prince):
    file = ("night-shift.json", json.dumps(await group.export()).encode())
    elsewhere = Group(group.env, group.make_bot, group.dice)
    await elsewhere.slash(elsewhere.gm, "campaign import", file=file)
    assert "Ines" in await read(elsewhere, elsewhere.cara, "party")
    await assert_hidden(elsewhere, "Prince", "silver bells")


async def test_an_old_exports_npc_stays_hidden_if_its_player_approved_requests(group):
    old = OldExport("cofd")
    old.note(old.create("Prince", GM), "Weakness", "silver bells")
    await old.import_into(group)
    assert "Ada" in await read(group, group.cara, "party")
    await assert_hidden(group, "Prince", "silver bells")


async def test_an_old_exports_npc_stays_hidden_if_its_player_only_gave_awards(group):
    second_gm = "9"
    old = OldExport("cofd")
    old.note(old.create("Prince", second_gm), "Weakness", "silver bells", by=second_gm)
    old.award(3, "xp", 1, by=second_gm)
    await old.import_into(group)
    assert "Çelik" in await read(group, group.cara, "party")
    await assert_hidden(group, "Prince", "silver bells")


async def test_putting_an_npc_in_the_party_shows_it_until_that_is_undone(group, prince):
    joined = await group.do(group.gm, "character party", character="Prince", member=True)
    assert "Prince" in await read(group, group.cara, "party")
    assert "silver bells" in await sheet(group, group.cara, "Prince")
    await press_undo(group, number_of(joined))
    assert "Prince" not in await read(group, group.cara, "party")
    assert "silver bells" not in await group.refused(group.cara, "sheet", character="Prince")


async def test_handing_an_npc_to_a_player_shows_it_until_that_is_undone(group, prince):
    handed = await group.do(group.gm, "character transfer", character="Prince", player=group.member("dan"))
    assert "Prince" in await read(group, group.cara, "party")
    assert "silver bells" in await sheet(group, group.cara, "Prince")
    await press_undo(group, number_of(handed))
    assert "Prince" not in await read(group, group.cara, "party")
    assert "silver bells" not in await group.refused(group.cara, "sheet", character="Prince")


async def test_a_secret_character_is_not_made_active_and_takes_no_seat(group, coterie):
    await group.quietly(group.alice, "character create", name="Shade", secret=True)
    assert "Shade" not in await read(group, group.alice, "sheet")
    told = said(await award(group, "party", 2))
    assert "Ines: XP 0 → 2" in told
    assert await xp(group, group.alice, "Ines") == 2
    assert await xp(group, group.alice, "Shade") == 0
    assert "Ines" in await read(group, group.cara, "party")
    assert "Shade" not in seen_by_cara(group)


async def test_a_players_only_character_is_active_though_secret_and_takes_no_seat(group):
    await group.start("v5", Ines="")
    await group.quietly(group.bob, "character create", name="Shade", secret=True)
    assert "Shade" in refusal(await group.slash(group.bob, "sheet"))
    assert "Ines: XP 0 → 2" in said(await award(group, "party", 2))
    assert await xp(group, group.bob, "Shade") == 0
    assert "Shade" not in await read(group, group.cara, "party") + seen_by_cara(group)


async def test_a_campaign_played_in_one_private_thread_has_its_party_there(group):
    group.channel = await open_thread(group, group.channel, "aside", private_to=(group.alice, group.bob))
    await group.start("v5", Ines="", Casimir="")
    told = said(await award(group, "party", 3))
    assert "Ines: XP 0 → 3" in told
    assert "Casimir: XP 0 → 3" in told
    party = said(await group.do(group.bob, "party"))
    assert "Ines" in party
    assert "Casimir" in party
    assert "XP 3 → 0" in await group.play(group.alice, "advance", trait="Brawl")
    assert "Brawl" in said(await group.do(group.gm, "session end"))


# Revealing


@pytest.fixture
async def purchase(group, coterie):
    """The number of a secret purchase that a secret award paid for."""
    await award_secretly(group, "Ines", 7)
    await award_secretly(group, "Casimir", 5)
    await group.quietly(group.alice, "advance", trait="Occult", secret=True)
    await decide_from_pending(group, "Occult")
    return (await group.export())["ledger"][-1]["id"]


async def test_a_secret_that_rests_on_no_other_is_revealed_at_once(group, coterie):
    secret = await award_secretly(group, "Ines", 7)
    await award_secretly(group, "Casimir", 5)
    shown = await group.do(group.gm, "reveal", entry=secret)
    assert "Ines gets 7 XP" in said(shown)
    assert "Reveal all" not in labels(shown)
    assert await xp(group, group.cara, "Ines") == 7
    assert await xp(group, group.cara, "Casimir") == 0


async def test_revealing_more_than_was_named_lists_it_and_asks_first(group, purchase):
    before = await group.export()
    asked = await group.slash(group.gm, "reveal", entry=purchase)
    assert "Ines gets 7 XP" in refusal(asked)
    assert "Casimir" not in said(asked)
    assert labels(asked) == ["Reveal all", "Cancel"]
    assert await group.export() == before
    assert not re.search("Occult|7 XP", seen_by_cara(group))
    await group.gm.click(asked.response, label="Reveal all")
    assert "Occult" in seen_by_cara(group)
    assert "Ines gets 7 XP" in await read(group, group.cara, "history")
    assert await xp(group, group.cara, "Ines") == 4
    assert await xp(group, group.cara, "Casimir") == 0


async def test_a_cancelled_reveal_changes_nothing(group, purchase):
    before = await group.export()
    asked = await group.slash(group.gm, "reveal", entry=purchase)
    assert labels(asked) == ["Reveal all", "Cancel"]
    await group.gm.click(asked.response, label="Cancel")
    assert await group.export() == before
    assert not re.search("Occult|7 XP", await read(group, group.cara, "history") + seen_by_cara(group))


async def test_after_a_reveal_sheets_earnings_and_history_show_the_true_totals(group, coterie):
    secret = await award_secretly(group, "Ines", 7)
    public = number_of(await award(group, "party", 4))
    await group.play(group.alice, "advance", trait="Brawl")
    assert await xp(group, group.cara, "Ines") == 1
    assert "4 XP earned in all" in await sheet(group, group.cara, "Ines")
    await group.do(group.gm, "reveal", entry=secret)
    assert await xp(group, group.cara, "Ines") == 8
    assert "11 XP earned in all" in await sheet(group, group.cara, "Ines")
    assert "11 XP earned in all" in await read(group, group.cara, "party")
    assert "Ines: XP 7 → 11" in await read(group, group.cara, "history", entry=public)
    assert "XP 11 → 8" in await read(group, group.cara, "history")
    assert "Ines: XP 8 → 9" in said(await award(group, "party", 1))


# Late and untidy


async def test_a_card_that_was_called_secret_stays_so_when_the_table_could_have_seen_it(group, coterie):
    await award_secretly(group, "Ines", 7)
    await group.quietly(group.alice, "advance", trait="Occult", reason="a bribe")
    await award(group, "party", 3)
    await decide_from_pending(group, "Occult")
    assert "Occult" in await read(group, group.alice, "history")
    assert "Occult" not in await read(group, group.cara, "history")
    assert "bribe" not in seen_by_cara(group)


async def test_revealing_a_secret_that_was_undone_reveals_the_undo_too(group, coterie):
    number = await award_secretly(group, "Ines", 70)
    await press_undo(group, number)
    question = await group.slash(group.gm, "reveal", entry=number)
    assert "Undone" in said(question)
    await group.gm.click(question.response, label=labels(question)[0])
    assert "undone by" in await read(group, group.cara, "history")
    assert await xp(group, group.cara, "Ines") == 0


async def test_a_secret_party_roll_that_changes_one_sheet_is_still_shown_in_parts(group):
    await group.start("doctor-who", Priya="Ingenuity 4", Pike="Ingenuity 2")
    for faces in ([3, 3, 3, 3], [6, 6, 3, 3]):
        card = await group.quietly(group.gm, "growth adventure", scale="lark", secret=True)
        group.dice.faces.extend(faces)
        await group.gm.click(card, label="Approve")
    alices = await read(group, group.alice, "history", entry=4)
    bobs = await read(group, group.bob, "history", entry=4)
    assert "Priya" in alices and "Pike" not in alices
    assert "Pike" in bobs and "Priya" not in bobs


@pytest.mark.parametrize("named", ["Prince, Ines", "Prince 3, Ines 2"])
async def test_an_award_to_an_npc_and_a_player_does_not_name_the_npc(group, coterie, named):
    await group.quietly(group.gm, "character create", name="Prince")
    await group.slash(group.gm, "award points", character=named, amount=2)
    await group.slash(group.gm, "session end")
    assert "Ines gets 2 XP" in seen_by_cara(group)
    assert "Prince" not in seen_by_cara(group) + await read(group, group.cara, "history")
    assert await xp(group, group.gm, "Prince") >= 2


async def test_a_former_gms_new_character_is_announced_without_their_npc(group, coterie):
    dan = group.member("dan")
    await group.slash(group.gm, "campaign gm add", who=dan)
    await group.quietly(dan, "character create", name="Prince")
    await group.slash(group.gm, "campaign gm remove", who=dan)
    await group.slash(dan, "character create", name="Dmitri")
    assert "Dmitri" in seen_by_cara(group)
    assert "Prince" not in seen_by_cara(group)


async def test_a_gm_is_told_why_a_secret_closed_a_card(group, coterie):
    await award(group, "Ines", 3)
    card = await group.do(group.alice, "advance", trait="Brawl")
    await award_secretly(group, "Ines", -2)
    assert "has 1" in await read(group, group.gm, "pending")
    await group.gm.click(card, label="Approve")
    assert "Why it was closed" in channel_text(group.channel, group.gm)
    assert "has 1" not in seen_by_cara(group)


async def test_a_player_reads_what_a_result_for_the_gms_did_to_their_sheet(group):
    await group.start("dwindle", Vex="", Moth="", Juno="")
    await group.slash(group.gm, "dwindle tier", tier=1, pool=8)
    await award(group, "party", 4, pool="xp")
    await group.slash(group.alice, "dwindle invest", xp=2, secret=True)
    await decide_from_pending(group, "Vex")
    await group.slash(group.cara, "dwindle invest", xp=2)
    await decide_from_pending(group, "Juno")
    newest = (await read(group, group.cara, "history")).split("#")[1]
    assert "Your part in a secret" in newest
    assert "4 → 2" in newest
    assert "8/10 XP to Tier 2" in await read(group, group.cara, "party")


async def test_an_old_secret_for_the_party_shows_its_one_reader_only_their_own_part(group):
    old = OldExport("cofd")
    first, second = old.data["characters"][:2]
    old.seat(first["details"]["player"], group.alice)
    old.award(first["id"], "xp", 1)
    old.award(second["id"], "xp", 77)
    others = old.data["ledger"].pop()
    old.data["campaign"]["entries"] -= 1
    entry = old.data["ledger"][-1]
    entry["changes"] += others["changes"]
    entry |= {"character": None, "owners": [first["id"], second["id"]], "audience": [f"u{group.alice.id}"]}
    await old.import_into(group)
    seen = await read(group, group.alice, "history")
    assert "Your part in a secret" in seen
    assert "→ 78" not in seen
    assert "→ 78" in await read(group, group.gm, "history")


async def test_revealing_an_award_to_a_player_and_an_npc_leaves_the_npc_out(group, coterie):
    await group.quietly(group.gm, "character create", name="Prince")
    number = await award_secretly(group, "Ines 7, Prince 3", 1)
    assert "Ines: XP 0 → 7" in said(await group.do(group.gm, "reveal", entry=number))
    assert "Prince" not in seen_by_cara(group)


@pytest.mark.parametrize("linked_first", [True, False])
async def test_a_private_channel_that_takes_the_cards_is_not_the_gms_own(group, coterie, linked_first):
    side = group.guild.create_text_channel("side")
    steps = [
        lambda: group.slash(group.gm, "campaign channel", purpose="approvals", channel=side),
        lambda: group.slash(group.gm, "campaign link", where=side, name="Night Shift", private=True),
    ]
    for step in reversed(steps) if linked_first else steps:
        await step()
    await award_secretly(group, "Ines", 77)
    await group.slash(group.alice, "advance", trait="Brawl", secret=True, reason="a bribe")
    assert "bribe" not in channel_text(side, group.cara)
    await group.slash(group.gm, "award points", where=side, character="Casimir", amount=55)
    assert "55" in channel_text(side, group.cara)
    assert "55 XP" not in await read(group, group.cara, "history")
