"""The approval card, through the real bot."""

import pytest

from tests.group import labels, menu, pick, raw, refusal, said


@pytest.fixture
async def card(group):
    await group.start("wod", Cujo="Brawl 2", Marisol="Occult 2")
    await group.do(group.gm, "award bp", character="Cujo", amount=5)
    return await group.do(group.alice, "advance", trait="brawl", reason="Five brawls with the Pure")


WIN = (8, 3, 10, 5, 1, 4, 9)


async def test_award_advance_approve_sheet(group, card):
    assert said(card).splitlines()[1:6] == [
        "Cujo asks to raise Brawl  ●●○○○ → ●●●○○",
        "“Five brawls with the Pure”",
        "6 dice (1 + 5 BP) · needs 3 successes (Skill: new rating) · 32.0%",
        "Success: Brawl 3, BP 5 → 0",
        "Failure: keeps 5 BP, waits for the next session",
    ]
    assert labels(card) == ["Approve", "Deny", "Withdraw"] and group.pinged() == [group.gm.id]
    result = await group.approve(card, *WIN)
    assert "8✓  3  10✓  5  1  4\n↻ 10s again: 9✓" in result and "Asked by alice, approved by gm" in result
    assert group.channel.last_message.id == card.id and not group.channel.last_message.components
    assert group.pinged() == [group.gm.id]
    sheet = await group.sheet("Cujo")
    assert "●●●○○ Brawl" in sheet and "0 BP" in sheet
    entry = (await group.export())["ledger"][-1]
    assert (entry["kind"], entry["character"], entry["dice"]) == ("advance", "Cujo", list(WIN))
    assert (entry["by"], entry["approved_by"]) == (str(group.alice.id), str(group.gm.id))


async def test_a_denial_changes_nothing_and_its_reason_is_optional(group, card):
    before = await group.export()
    denied = await group.gm.click(card, label="Deny")
    assert said(denied).startswith("Denied: Cujo asks") and labels(denied) == ["Add a reason", "Ask again"]
    assert "Only a GM" in refusal(await group.alice.click(card, label="Add a reason"))
    form = await group.gm.click(card, label="Add a reason")
    await group.restart()
    assert "“Not mid-fight”" in said(await group.gm.submit_modal(form, {"field0": "Not mid-fight"}))
    assert (await group.export())["characters"] == before["characters"]
    assert "Not mid-fight" in said(await group.do(group.alice, "history"))


async def test_scion_denies_an_epic_and_then_buys_a_knack(group):
    await group.start("scion", Niko="Stamina 3")
    await group.do(group.gm, "award bp", character="Niko", amount=5)
    await group.gm.click(await group.do(group.alice, "advance", trait="Epic Stamina"), label="Deny")
    await group.play(group.alice, "buy", trait="Lightning Sprinter")
    sheet = await group.sheet("Niko")
    assert "Lightning Sprinter" in sheet and "0 BP" in sheet and "Epic" not in sheet


async def test_who_may_press_what(group, card):
    admin = group.member("admin", administrator=True)
    for who, label in ((group.alice, "Approve"), (admin, "Approve"), (group.bob, "Deny")):
        assert "Only a GM" in refusal(await who.click(card, label=label))
    assert "person who asked" in refusal(await group.bob.click(card, label="Withdraw"))
    assert said(await group.alice.click(card, label="Withdraw")).startswith("Withdrawn")


async def test_who_is_a_gm_is_decided_at_the_click(group, card):
    role = group.guild.create_role("Storytellers")
    second = group.member("second", roles=[role])
    await group.do(group.gm, "campaign gm add", who=role)
    await group.do(group.gm, "campaign gm remove", who=group.gm)
    assert "Only a GM" in refusal(await group.gm.click(card, label="Approve"))
    assert "Success" in await group.approve(card, *WIN, by=second)


async def test_a_card_outlives_a_restart_and_a_late_decision_pings_the_asker(group, card):
    await group.restart()
    await group.env.advance_time(24 * 3600)
    assert "Cujo asks" in refusal(await group.slash(group.alice, "pending"))
    assert "Success" in await group.approve(card, *WIN)
    assert group.pinged() == [group.gm.id, group.alice.id]


async def test_changed_terms_are_shown_again_before_any_die(group, card):
    copy = (await group.slash(group.gm, "pending")).response
    await group.do(group.gm, "award bp", character="Cujo")
    for shown in (card, copy):  # the second was not refreshed by the first click, so it must not roll either
        refreshed = await group.approve(shown)
        assert "terms changed" in refreshed and "7 dice" in refreshed
    assert "Failure" in await group.approve(card, *[1] * 7)


async def test_a_request_that_is_no_longer_legal_closes_and_says_why(group, card):
    other = await group.do(group.alice, "advance", trait="Drive", bet=3)
    await group.approve(card, *WIN)
    closed = await group.approve(other)
    assert closed.startswith("Closed") and "has 0 BP, so can't bet 3" in closed


async def test_a_repeat_points_to_the_open_card_and_ten_may_be_open(group, card):
    assert str(card.id) in await group.refused(group.alice, "advance", trait=" BRAWL ", reason="again")
    for size in range(1, 10):
        await group.do(group.alice, "roll", what=str(size))
    assert "10 requests open" in await group.refused(group.alice, "advance", trait="Drive")
    await group.do(group.bob, "advance", trait="Drive")
    listed = await group.slash(group.gm, "pending")
    assert len(set(menu(listed).values())) == 11


async def test_a_deleted_card_is_decided_in_pending_and_the_result_is_public(group, card):
    await group.do(group.bob, "advance", trait="Occult")
    await group.member("janitor", manage_messages=True).delete(card)
    listed = await group.slash(group.gm, "pending")
    copy = await pick(group.gm, listed, "Open", 1)
    await group.approve(copy.response, *WIN)
    assert "Success: Cujo" in said(group.channel.history(viewer=group.cara)[-1])


async def test_a_second_press_shows_the_stored_result(group, card):
    copy = (await group.slash(group.gm, "pending")).response
    first = await group.approve(card, *WIN)
    again = await group.gm.click(copy, label="Approve")
    assert (
        said(again) == first
        and "already settled" in said(again.followups[0])
        and again.followups[0].ephemeral
    )


@pytest.mark.parametrize("forum", [False, True])
async def test_threads_and_forum_posts_follow_their_parent(group, forum):
    await group.start("wod", Cujo="")
    parent = group.guild.create_forum_channel("scenes") if forum else group.channel
    group.env.backend.create_thread(parent.id, "an alley", group.gm.id)
    await group.env.settle()
    [thread] = parent.threads
    if forum:
        await group.do(group.gm, "campaign link", where=thread, name="night shift")
    assert "Success" in await group.approve(
        await group.do(group.alice, "advance", where=thread, trait="Brawl"), 8
    )
    assert "●○○○○ Brawl" in await group.sheet("Cujo")


async def test_nothing_typed_pings_or_formats(group):
    await group.start("wod", **{"@everyone": ""})
    reason = f"@here {group.bob.mention} <#1> **b** _i_ `c` ||s|| [a](https://x.example) <t:1>\n# big"
    shown = raw(await group.do(group.gm, "award bp", character="@everyone", reason=reason))
    for live in (
        "@everyone",
        "@here",
        group.bob.mention,
        "<#1>",
        "**b",
        " _i",
        "`c`",
        "||s",
        "](",
        "://",
        "<t:",
        "\n#",
    ):
        assert live not in shown
    assert group.pinged() == []


async def test_play_rolls_wait_for_a_gm_unless_free_or_the_gms_own(group):
    await group.start("wod", Cujo="Brawl 2")
    assert "Approve" in labels(await group.do(group.alice, "roll", what="Wits + Brawl"))
    assert "Success: The GM" in said(await group.do(group.gm, "roll", what="1", dice=[8]))
    assert "Approve" in labels(await group.do(group.gm, "advance", trait="Brawl", character="Cujo"))
    await group.do(group.gm, "campaign set", option="play_rolls", value="free")
    assert "30.0%" in said(await group.do(group.alice, "roll", what="Wits", dice=[2]))


async def test_two_players_without_sheets_each_get_their_own_card(group):
    await group.start("wod")
    cards = [await group.do(player, "roll", what="3") for player in (group.alice, group.bob)]
    assert ["Asked by alice" in said(cards[0]), "Asked by bob" in said(cards[1])] == [True, True]
