"""Losses and second chances in a roll for the whole party."""

from tests.group import labels, refusal, said
from tests.watching import channel_text


async def start(group):
    await group.start("coc7", Harvey="Spot Hidden 60", Mabel="Spot Hidden 50")


async def test_the_party_loses_sanity_in_one_step(group):
    await start(group)
    result = await group.do(
        group.gm, "roll", what="Sanity", loss="1/1d6", character="party", dice=[20, 80, 6]
    )
    assert all(part in said(result) for part in ("50 → 49", "50 → 44", "Mabel has lost 5 or more"))
    await group.undo()
    assert (await group.ratings("Mabel"))["Sanity"] == 50


async def test_each_player_takes_their_own_second_chance(group):
    await start(group)
    roll = await group.do(group.gm, "roll", what="Spot Hidden", character="party", dice=[72, 55])
    assert labels(roll) == ["Push", "Spend Luck"]
    assert "Mabel spends 5 Luck" in await group.approve(
        (await group.bob.click(roll, label="Spend Luck")).response
    )
    assert "Harvey rolls" in await group.approve((await group.alice.click(roll, label="Push")).response, 9)


async def test_a_secret_rating_shows_in_no_button_and_no_push(group):
    await start(group)
    await group.quietly(
        group.gm, "character set", character="Harvey", trait="Spot Hidden", rating=66, secret=True
    )
    roll = await group.quietly(group.gm, "roll", what="Spot Hidden", character="party", dice=[72, 5])
    assert "spends 6 Luck" in refusal(await group.gm.click(roll, label="Spend 6 Luck"))
    assert "66%" not in channel_text(group.channel, group.bob)


async def test_of_a_secret_roll_each_player_has_only_their_own_buttons(group):
    await start(group)
    await group.quietly(group.gm, "roll", what="Spot Hidden", character="party", secret=True, dice=[72, 55])
    entry = (await group.export())["campaign"]["entries"]
    own = (await group.slash(group.bob, "history", entry=entry)).response
    assert labels(own) == ["Push", "Spend 5 Luck"]
    assert "Secret" in refusal(await group.bob.click(own, label="Push"))
