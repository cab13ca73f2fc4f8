"""An evening by buttons: the table's panel, My character, Grow and the desk."""

from tests.group import labels, said
from tests.pressing import Hand, gm_desk, my_character, table_panel
from tests.watching import SteadyDice, as_it_stands, messages


async def cujo_with_points(group, **others):
    await group.start("wod", Cujo="Brawl 2, Wits 3", **others)
    await group.do(group.gm, "award bp", character="Cujo", amount=5)


async def terms_for_brawl(group):
    alice = await (await my_character(group, group.alice)).press("Grow")
    return await alice.pick("Raise or buy", "Brawl")


async def test_four_presses_lead_from_my_character_to_the_card_that_the_command_posts(group):
    await cujo_with_points(group)
    alice = await terms_for_brawl(group)
    assert alice.at.ephemeral and "32.0%" in alice.text and not alice.posted
    await alice.press("Ask")
    assert alice.presses == 4 and group.pinged()[-1] == group.gm.id
    by_buttons = said(alice.posted)
    await group.alice.click(alice.posted, label="Withdraw")
    assert by_buttons == said(await group.do(group.alice, "advance", trait="Brawl"))


async def test_the_stake_and_the_reason_reach_the_card_across_restarts(group):
    await cujo_with_points(group)
    alice = await terms_for_brawl(group)
    assert alice.rows("Bet")["5"] == "32.0%"
    await group.restart()
    await (await alice.pick("Bet", "3")).press("Add a reason")
    await group.restart()
    await alice.send(Reason="Five brawls")
    await group.restart()
    card = (await alice.press("Ask")).posted
    assert "4 dice (1 + 3 BP)" in said(card) and "“Five brawls”" in said(card)
    assert "BP 5 → 2" in await group.approve(card, 8, 8, 8, 1)


async def test_terms_that_moved_are_shown_again_with_what_moved_them(group):
    await cujo_with_points(group)
    alice = await terms_for_brawl(group)
    await group.do(group.gm, "award bp", character="Cujo", amount=2)
    await alice.press("Ask")
    assert not alice.posted and "nothing was sent" in alice.text
    assert "Cujo gets 2 BP" in alice.text and "8 dice (1 + 7 BP)" in alice.text
    assert "8 dice" in said((await alice.press("Ask")).posted)


async def test_a_pick_from_a_stale_menu_says_why_not_and_what_happened(group):
    await cujo_with_points(group)
    alice = await (await my_character(group, group.alice)).press("Grow")
    await group.play(group.alice, "advance", trait="Wits", dice=[1] * 6)
    await alice.pick("Raise or buy", "Brawl")
    assert "Ask" not in alice.buttons and "Failure: Cujo does not raise Wits" in alice.text
    await alice.press("◂ Back")
    assert "Nothing here can grow just now" in alice.text and "until a GM's `/session start`" in alice.text


async def test_an_award_is_paid_once_however_often_its_button_is_pressed(group):
    await cujo_with_points(group, Mara="", Zed="")
    gm = await (await gm_desk(group)).press("Award")
    await gm.pick("Who", "The whole party", "Mara", "Zed")
    await (await gm.pick("Amount", "3")).press("Add a reason")
    await gm.send(Reason="The rail yard")
    stored = group.env.backend.get_message(group.channel.id, gm.at.id)
    as_shown = stored.components
    await gm.press("Award")
    stored.components = as_shown
    assert "sent already" in said(await group.gm.click(stored_message(group, stored.id), label="Award"))
    assert [(await group.ratings(name)).get("bp", 0) for name in ("Cujo", "Mara", "Zed")] == [5, 3, 3]


def stored_message(group, id):
    return next(each for each in group.channel.history(viewer=group.gm) if each.id == id)


async def test_grow_on_an_award_is_for_whoever_presses_it(group):
    await cujo_with_points(group, Mara="")
    await group.do(group.alice, "character create", name="Spare")
    award = await group.do(group.gm, "award bp", character="Cujo")
    assert "Grow: Cujo" in (await Hand(group.alice, award).press("Grow")).text
    assert "Grow: Mara" in (await Hand(group.bob, award).press("Grow")).text
    assert "New character" in (await Hand(group.cara, award).press("Grow")).buttons
    assert labels(as_it_stands(group.channel, award)) == ["Grow"]


async def test_a_level_leads_on_to_spending_its_ability_points(group):
    await group.start("dnd5e", Ada="Fighter 3, Strength 16")
    await group.do(group.gm, "award xp", character="Ada", amount=2700)
    card = await group.do(group.alice, "advance", trait="Fighter")
    await group.approve(card, 5)
    alice = await Hand(group.alice, as_it_stands(group.channel, card)).press("Grow")
    assert alice.rows("Raise or buy")["Strength"] == "16 → 17 · 1 ability point"


async def test_a_new_merit_and_a_specialty_take_only_a_name(group):
    await group.start("exalted", Jade="Melee 3")
    await group.do(group.gm, "award bp", character="Jade", amount=5)
    alice = await (await my_character(group, group.alice)).press("Grow")
    await (await alice.pick("Something new", "Melee: new Specialty")).send(Name="Swords")
    assert "Melee (Swords)" in said((await alice.press("Ask")).posted)


async def test_a_slip_in_a_form_is_fixed_or_replaced_by_a_near_name(group):
    await cujo_with_points(group)
    alice = await (await my_character(group, group.alice)).press("Grow")
    await (await alice.pick("Something new", "New Merit")).send(Name="Alies", Reason="Old friends")
    assert "Did you mean Allies" in alice.text and "Ask" not in alice.buttons
    await alice.press("Fix")
    assert [box["value"] for box in alice.form.values()] == ["Alies", "Old friends"]
    await (await alice.send()).press("Allies")
    assert "Allies" in said((await alice.press("Ask")).posted) and "Old friends" in said(alice.posted)


async def test_a_number_that_is_none_says_what_to_type(group):
    await cujo_with_points(group)
    gm = await (await gm_desk(group)).press("Award")
    await (await gm.pick("Amount", "✎ Type another")).send(Amount="lots")
    assert "Type a whole number" in gm.text and "Award" not in gm.buttons
    await (await gm.press("Fix")).send(Amount="2,700")
    await gm.press("Award")
    assert (await group.ratings("Cujo"))["bp"] == 2705


async def test_a_newcomer_brings_a_file_and_fixes_what_it_lacks(group):
    await group.start("wod")
    file = ("sheet.csv", b"Trait,Rating\nBrawl,2\nKnitting,3\n")
    alice = await (await my_character(group, group.alice)).press("New character")
    assert next(iter(alice.form)) == "Name"
    await alice.send(Name="Cujo", A_file=file)
    assert "Knitting" in alice.text and "must be attached again" in alice.text
    await alice.press("Fix")
    assert alice.form["Name"]["value"] == "Cujo"
    await alice.send(A_file=file, Category="skill")
    assert (await group.ratings("Cujo")).items() >= {"Brawl": 2, "Knitting": 3}.items()


async def test_a_denied_card_is_asked_again_by_its_asker_alone(group):
    await cujo_with_points(group, Mara="")
    card = await group.do(group.alice, "advance", trait="Brawl", bet=2, reason="Please")
    denied = (await group.gm.click(card, label="Deny")).response
    for other in (group.bob, group.gm):
        assert "Only the person who asked" in (await Hand(other, denied).press("Ask again")).text
    alice = await Hand(group.alice, denied).press("Ask again")
    assert "1 + 2 BP" in alice.text and "“Please”" in alice.text
    assert "1 + 4 BP" in said((await (await alice.pick("Bet", "4")).press("Ask")).posted)


async def test_a_second_character_is_played_without_becoming_active_until_asked(group):
    await cujo_with_points(group)
    await group.do(group.alice, "character create", name="Spare")
    alice = await (await my_character(group, group.alice)).pick("Switch character", "Cujo")
    assert "Cujo is not your active character" in alice.text
    await (await alice.press("Roll")).pick("Roll", "Wits", "Brawl")
    assert "Cujo asks to roll Wits 3 + Brawl 2" in alice.text
    await (await alice.press("◂ Back")).press("Make active")
    assert "Cujo" in said(await group.do(group.alice, "sheet")).splitlines()[0]


async def test_only_a_players_own_sheet_has_the_games_buttons(group):
    await group.start("coc7", Ada="", Bo="")
    own = ["Grow", "Roll", "Track", "Tick", "Check ticks", "Goals", "History", "Edit", "More"]
    assert labels(await group.do(group.alice, "sheet")) == own
    assert labels(await group.do(group.bob, "sheet", character="Ada")) == ["Edit"]


async def test_a_choice_is_made_before_asking(group):
    await group.start("swade", Ada="Agility d8, Smarts d8")
    await group.do(group.gm, "award points", character="Ada")
    alice = await (await my_character(group, group.alice)).press("Grow")
    await alice.pick("Raise or buy", "Athletics")
    await (await alice.pick("Which second skill", "Stealth")).pick("Which second skill", "Notice")
    denied = await group.gm.click((await alice.press("Ask")).posted, label="Deny")
    assert (await alice.press("Ask again", denied.response)).has_menu("Which second skill: Notice")
    await group.approve((await alice.press("Ask")).posted)
    assert (await group.ratings("Ada")).items() >= {"Athletics": 2, "Notice": 2}.items()


async def test_a_character_is_handed_over_through_the_menu_of_members(group):
    await cujo_with_points(group)
    gm = await (await gm_desk(group)).pick("Open a sheet", "Cujo")
    await (await gm.pick("More", "Hand to another player")).pick("Player", group.bob)
    await gm.press("Confirm")
    assert (await my_character(group, group.bob)).text.startswith("### Cujo")


async def test_the_desk_starts_and_ends_sessions_and_a_stale_one_does_neither(group):
    await group.start("coc7", Ada="POW 60")
    first, second = [await gm_desk(group) for _ in range(2)]
    assert "Sanity 60" in first.text and "End session" not in first.buttons
    await (await first.press("Start session")).send(Title="The Haunting")
    assert "Session 1 begins: The Haunting" in said(first.posted)
    await (await second.press("Start session")).send()
    assert not second.posted and "moved on" in second.text and "Session 1 begins" in second.text
    await first.press("End session")
    await (await first.press("Start session")).send()
    await second.press("End session")
    assert not second.posted and "Session 2 ·" in second.text


async def test_the_desk_queues_undoes_and_sets_options(group):
    await cujo_with_points(group)
    card = await group.do(group.alice, "advance", trait="Brawl")
    gm = await gm_desk(group)
    desk = gm.at
    assert "Queue (1)" in gm.buttons
    await (await gm.press("Queue")).press("Deny")
    assert said(as_it_stands(group.channel, card)).startswith("Denied")
    await (await gm.press("Undo", desk)).press("Undo")
    assert (await group.ratings("Cujo"))["bp"] == 0
    await (await gm.press("Options", desk)).pick("Bets", "Bets: off")
    assert "`bets`" in said(gm.posted) and "off" in said(gm.posted)
    await (await gm.pick("Failure cost", "✎ Type another")).send(Value="40")
    assert "40" in said((await gm.press("Set")).posted)


async def test_a_groups_own_game_arrives_through_the_desk(group):
    await group.start("custom", Ada="")
    rules = b'name = "Salt"\n[pools.xp]\nlabel = "XP"\nawarded = true\n[categories.skill]\nnames = ["Sail"]\n'
    gm = await (await gm_desk(group)).pick("More", "Send a rules file")
    await gm.send(A_ruleset=("salt.toml", rules + b'costs.price = { normal = "new*2" }\n'))
    await gm.press("Adopt")
    await group.do(group.gm, "award xp", character="Ada", amount=2)
    alice = await (await my_character(group, group.alice)).press("Grow")
    assert alice.rows("Raise or buy") == {"Sail": "0 → 1 · 2 XP"}


async def test_the_panel_and_its_buttons_leave_the_channel_as_it_was(group):
    await cujo_with_points(group)
    panel = await table_panel(group)
    for label in labels(panel):
        for who in (group.alice, group.gm):
            assert all(each.ephemeral for each in messages(await who.click(panel, label=label)))
    assert said(as_it_stands(group.channel, panel)) == said(panel)


async def test_a_threshold_that_calls_for_a_roll_has_its_button(group):
    await group.start("coc7", Ada="INT 70", Bo="INT 40")
    result = await group.do(group.gm, "track", trait="Sanity", change="-5", character="Ada")
    for who, roll in (
        (group.alice, "Ada asks to roll INT 70"),
        (group.gm, "Ada asks"),
        (group.bob, "Bo asks"),
    ):
        assert roll in (await Hand(who, result).press("Roll INT")).text


async def test_an_import_from_a_sheet_is_for_that_sheet_and_a_new_character_overwrites_none(group):
    await cujo_with_points(group)
    file = ("x.csv", b"Trait,Rating\nBrawl,4\n")
    gm = await (await gm_desk(group)).pick("More", "New character or NPC")
    desk = gm.at
    assert "already a character called Cujo" in (await gm.send(Name="cujo", A_file=file)).text
    assert (await group.ratings("Cujo"))["Brawl"] == 2
    await (await gm.press("Fix")).send(Name="Stranger", A_file=file)
    gm.at = desk
    await (await gm.pick("Open a sheet", "Cujo")).pick("More", "Import a file")
    await gm.send(A_file=("Stranger.csv", file[1]))
    assert "That file is for Stranger, not Cujo" in gm.text
    await (await gm.press("Fix")).send(A_file=file)
    gm = await (await gm_desk(group)).pick("Open a sheet", "Cujo")
    assert len((await group.export())["characters"]) == 2
    assert gm.text.startswith("### Cujo") and "●●●●○ Brawl" in gm.text


async def test_a_near_name_in_the_sheet_form_opens_it_put_right(group):
    await cujo_with_points(group)
    alice = await (await my_character(group, group.alice)).press("Edit")
    await (await alice.send(Anything="Alies 2, Contacts 1")).press("Allies")
    assert alice.form["Anything else"]["value"] == "Allies 2, Contacts 1"


async def test_history_opens_an_entry_with_what_its_reader_can_do(group):
    await group.start("coc7", Ada="Spot Hidden 40")
    for verdict, dice in (("Deny", []), ("Approve", [45])):
        await group.quietly(group.alice, "roll", what="Spot Hidden", secret=True)
        gm = await (await gm_desk(group)).press("Queue")
        group.dice.faces.extend(dice)
        await gm.press(verdict)
    alice = await (await my_character(group, group.alice)).press("History")
    history = alice.at
    failure, denial, _ = alice.rows("Open an entry")
    assert (await alice.pick("Open an entry", failure)).buttons == ["Push", "Spend 5 Luck", "Reveal"]
    alice.at = history
    await (await alice.pick("Open an entry", denial)).press("Ask again")
    assert "Secret" in alice.text and "Ask" in alice.buttons
    gm = await (await (await gm_desk(group)).press("History")).pick("Open an entry", failure)
    assert "Spot Hidden" in said((await gm.press("Reveal")).posted)


async def test_an_older_entry_is_undone_from_history(group):
    await cujo_with_points(group, Mara="")
    await group.do(group.gm, "award bp", character="Mara")
    gm = await (await gm_desk(group)).press("History")
    await (await (await gm.pick("Open an entry", "#3 Cujo gets 5 BP")).press("Undo")).press("Undo")
    assert [(await group.ratings(name))["bp"] for name in ("Cujo", "Mara")] == [0, 1]


async def test_nothing_new_is_offered_for_typing_during_a_wait(group):
    await cujo_with_points(group)
    await group.play(group.alice, "advance", trait="Wits", dice=[1] * 6)
    alice = await (await my_character(group, group.alice)).press("Grow")
    assert not alice.has_menu("Something new") or "New Skill" not in alice.rows("Something new")


async def test_a_gm_rolls_only_for_those_whom_the_threshold_names(group):
    await group.start("coc7", Ada="", Bo="")
    check = await group.do(group.gm, "roll", what="Sanity", loss="0/6", character="party", dice=[80, 10])
    gm = await Hand(group.gm, check).press("Roll INT")
    assert "Ada asks to roll INT" in gm.text and "Bo" not in gm.text


async def test_a_second_gm_with_the_same_thought_is_asked_once_more(group):
    await cujo_with_points(group)
    await group.do(group.gm, "campaign gm add", who=group.cara)
    first, second = [await (await gm_desk(group, who)).press("Award") for who in (group.gm, group.cara)]
    await first.press("Award")
    await second.press("Award")
    assert "nothing was sent" in second.text and "gets 1 BP" in second.text
    await second.press("Award")
    assert (await group.ratings("Cujo"))["bp"] == 7


async def test_an_empty_menu_says_what_is_lacking(group):
    await group.start("runequest", Ada="Scan 40")
    group.dice.afterwards = SteadyDice(85)
    await group.play(group.alice, "research", trait="Scan")
    assert (
        "takes 1 lesson and Ada has 0"
        in (await (await my_character(group, group.alice)).press("Research")).text
    )


async def test_a_newcomer_is_told_that_their_character_waits(group):
    await cujo_with_points(group)
    await group.do(group.gm, "session start")
    bob = await (await (await my_character(group, group.bob)).press("New character")).send(Name="Mara")
    assert "Approve" in labels(bob.posted) and "waits for a GM" in bob.text


async def test_a_pick_that_could_not_be_shown_is_not_called_saved(group, caplog):
    await cujo_with_points(group)
    alice = await (await my_character(group, group.alice)).press("Grow")
    menu = alice.menu("Raise or buy")
    group.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    group.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    answer = await group.alice.select(alice.at, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert "nothing was changed" in said(answer)
    caplog.clear()
