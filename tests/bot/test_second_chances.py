"""A failed roll's buttons: who may press, how often, and how secretly."""

import json

from tests.group import labels, menu, pick, refusal, said
from tests.watching import channel_text, open_thread


async def failed(group, face=72, **options):
    """Harvey's failed Spot Hidden, rolled by the GM."""
    return await group.do(group.gm, "roll", what="Spot Hidden", character="Harvey", dice=[face], **options)


async def start(group):
    await group.start("coc7", Harvey="Spot Hidden 60", Mabel="Spot Hidden 50")


async def press(group, who, message, label, *dice):
    group.dice.faces.extend(dice)
    result = await who.click(message, label=label)
    assert not group.dice.faces, said(result)
    return result


async def stale(group, who, message, label):
    before = await group.stored()
    words = refusal(await who.click(message, label=label))
    assert await group.stored() == before
    return words


async def test_a_push_waits_for_a_gm_outlives_a_restart_and_ticks(group):
    await start(group)
    roll = await failed(group)
    assert labels(roll) == ["Push", "Spend 12 Luck"]
    await group.restart()
    card = (await press(group, group.alice, roll, "Push")).response
    assert "60.0%" in said(card) and "dire consequence" in said(card)
    result = await group.approve(card, 40)
    assert "again (Push)" in result and "is ticked" in result and "dire" not in result
    assert "only one" in await stale(group, group.alice, roll, "Spend 12 Luck")


async def test_its_asker_can_withdraw_a_card_and_take_the_offer_again(group):
    await start(group)
    roll = await failed(group)
    card = (await press(group, group.alice, roll, "Push")).response
    assert "Only the person who asked" in await stale(group, group.bob, card, "Withdraw")
    await press(group, group.alice, card, "Withdraw")
    assert "again (Push)" not in said(await group.slash(group.gm, "pending"))
    again = (await press(group, group.alice, roll, "Push")).response
    assert "is ticked" in await group.approve(again, 40)


async def test_a_failed_push_is_final_until_it_is_undone(group):
    await start(group)
    roll = await failed(group)
    pushed = await press(group, group.gm, roll, "Push", 61)
    assert "dire consequence" in said(pushed) and not labels(pushed)
    assert "only one" in await stale(group, group.gm, roll, "Push")
    assert "again (Push)" in await group.undo()
    assert "Luck 50 → 38" in said(await press(group, group.gm, roll, "Spend 12 Luck"))


async def test_luck_buys_the_difficulty_asked_and_no_tick(group):
    await start(group)
    roll = await failed(group, 45, difficulty="hard")
    card = (await press(group, group.alice, roll, "Spend 15 Luck")).response
    assert "Luck 50 → 35" in said(card)
    assert "Success: Harvey spends 15 Luck" in await group.approve(card)
    assert "0 ticks" in await group.sheet("Harvey")
    assert (await group.ratings("Harvey"))["Luck"] == 35


async def test_only_the_player_or_a_gm_may_press(group):
    await start(group)
    assert "player whose roll failed" in await stale(group, group.bob, await failed(group), "Push")


async def test_of_two_open_cards_only_one_resolves(group):
    await start(group)
    roll = await failed(group)
    push, luck = [(await group.alice.click(roll, label=label)).response for label in labels(roll)]
    assert "already open" in refusal(await group.alice.click(roll, label="Push"))
    await group.approve(luck)
    assert "only one" in await group.approve(push)


async def test_a_stale_press_says_what_has_changed(group):
    await start(group)
    roll = await failed(group)
    await group.do(group.gm, "track", trait="Luck", change="-45", character="Harvey")
    assert "has 5 to spend" in await stale(group, group.alice, roll, "Spend 12 Luck")
    await group.do(group.gm, "campaign set", option="luck_spending", value="off")
    assert "no longer offer Spend Luck" in await stale(group, group.alice, roll, "Spend 12 Luck")
    await group.do(group.gm, "session start")
    await group.do(group.gm, "session start")
    assert "earlier session" in await stale(group, group.alice, roll, "Push")


async def test_an_undone_roll_offers_nothing_and_closes_its_card(group):
    await start(group)
    rules = b'name = "Ours"\nextends = "coc7"\nticks.when = "not success"'
    await group.gm.click(
        (await group.slash(group.gm, "rules import", file=("a.toml", rules))).response, label="Adopt"
    )
    roll = await failed(group)
    entry = (await group.export())["campaign"]["entries"]
    copy = (await group.slash(group.alice, "history", entry=entry)).response
    await group.alice.click(roll, label="Push")
    await group.undo()
    assert "again (Push)" not in said(await group.slash(group.gm, "pending"))
    assert "was undone" in await stale(group, group.alice, copy, "Push")
    assert not labels(await group.slash(group.alice, "history", entry=entry))


async def test_a_secret_rolls_push_stays_secret_until_the_roll_is_revealed(group):
    await start(group)
    options = {"what": "Spot Hidden", "character": "Harvey", "secret": True, "dice": [72]}
    roll = await group.quietly(group.gm, "roll", **options)
    assert "Secret" in refusal(await press(group, group.gm, roll, "Push", 90))
    roll = await group.quietly(group.gm, "roll", **options)
    entry = (await group.export())["campaign"]["entries"]
    assert "rolls" not in channel_text(group.channel, group.bob)
    await group.slash(group.gm, "reveal", entry=entry)
    assert not (await press(group, group.gm, roll, "Push", 90)).response.ephemeral


async def test_a_push_in_a_private_thread_is_seen_there_alone(group):
    await start(group)
    thread = await open_thread(group, group.channel, "aside", private_to=[group.alice, group.gm])
    pushed = await press(group, group.gm, await failed(group, where=thread), "Push", 90)
    assert not pushed.response.ephemeral
    assert "Push" not in said(await group.slash(group.bob, "history"))


async def test_the_buttons_tell_nothing_of_secret_or_private_luck(group):
    await start(group)
    await group.quietly(group.gm, "track", trait="Luck", change="-45", character="Harvey", secret=True)
    roll = await failed(group)
    assert labels(roll) == ["Push", "Spend 12 Luck"]
    assert "doesn't offer you" in await stale(group, group.alice, roll, "Spend 12 Luck")
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    await group.do(group.gm, "track", trait="Luck", change="-45", character="Mabel")
    roll = await group.do(group.gm, "roll", what="Spot Hidden", character="Mabel", dice=[90])
    assert labels(roll) == ["Push", "Spend 40 Luck"]


async def test_the_logs_copy_has_no_buttons(group):
    await start(group)
    log = group.guild.create_text_channel("log")
    await group.slash(group.gm, "campaign channel", purpose="log", channel=log)
    await failed(group)
    copy = log.history()[-1]
    assert "Failure" in said(copy) and not copy.components


async def test_offers_travel_in_an_export_and_a_shared_button_acts_for_its_presser(group):
    await start(group)
    await failed(group)
    await group.do(group.gm, "roll", what="Spot Hidden", character="Mabel", dice=[55])
    export = await group.export()
    *_, harveys, mabels = export["ledger"]
    mabels["offers"] += harveys["offers"]
    group.channel = group.guild.create_text_channel("spare")
    broken = json.dumps(export).replace('"price": {"Luck": 5}', '"price": {"Luck": -5}')
    assert "damaged" in await group.refused(group.gm, "campaign import", file=("a.json", broken.encode()))
    await group.do(group.gm, "campaign import", file=("a.json", json.dumps(export).encode()))
    roll = await group.do(group.gm, "history", entry=mabels["id"])
    assert labels(roll) == ["Push", "Spend Luck"]
    assert "is for a GM, or for a player whose roll failed" in await stale(group, group.cara, roll, "Push")
    assert "Harvey asks to spend 12 Luck" in said(await group.alice.click(roll, label="Spend Luck"))
    whose = await group.gm.click(roll, label="Spend Luck")
    assert list(menu(whose).values()) == ["Mabel: Spend 5 Luck", "Harvey: Spend 12 Luck"]
    assert "Mabel spends 5 Luck" in said(await pick(group.gm, whose, "Which character", 1))
    assert "Harvey rolls" in said(await press(group, group.gm, roll, "Push", 10))
    export = await group.file(group.gm, "campaign export")
    await group.do(group.gm, "campaign import", where=group.guild.create_text_channel("third"), file=export)
