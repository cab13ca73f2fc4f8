"""A check and its loss are one step, and a result says which thresholds it passed."""

from tests.group import labels, said
from tests.watching import channel_text


async def test_one_card_holds_the_check_and_its_loss_and_one_undo_reverses_both(group):
    await group.start("coc7", Harvey="POW 55")
    assert "1/1d6" in await group.choices(group.alice, "roll", "loss", what="Sanity")
    assert not await group.choices(group.alice, "roll", "loss", what="Listen")
    card = await group.do(group.alice, "roll", what="Sanity", loss="1/1d6")
    for part in ("55.0%", "Success: loses 1, Sanity 55 → 54", "Failure: loses 1d6, Sanity 55 → 49 to 54"):
        assert part in said(card)
    result = await group.approve(card, 80, 5)
    for part in ("Failure", "🎲 80", "Loss 1d6: 5", "Sanity 55 → 50", "5 or more Sanity at once"):
        assert part in result
    assert "Second chance" not in result
    await group.undo()
    assert (await group.ratings("Harvey"))["Sanity"] == 55
    assert "a fifth" not in await group.play(group.alice, "roll", what="SAN 1/1d6", dice=[100])
    assert "a fifth" in await group.play(group.alice, "track", trait="Sanity", change="-5")


async def test_a_private_sheets_breaking_point_is_not_told_to_the_table(group):
    await group.start("delta-green", Ruiz="POW 10")
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    told = await group.do(group.gm, "roll", what="Sanity", loss="0/10", character="Ruiz", dice=[70])
    assert "temporarily insane" in said(told) and not labels(told)
    assert "has reached" not in channel_text(group.channel, group.bob)
    entry = (await group.export())["campaign"]["entries"]
    for command, options in (("history", {"entry": entry}), ("history", {}), ("session recap", {})):
        assert "has reached" not in said(await group.slash(group.bob, command, **options))
    for reader in (group.alice, group.gm):
        own = await group.slash(reader, "history", entry=entry)
        assert own.response.ephemeral and "has reached the Breaking Point" in said(own)


async def test_a_secret_loss_does_not_show_through_the_sessions_count(group):
    await group.start("coc7", Harvey="POW 50")
    for change in ("-9", "+9"):
        await group.quietly(group.gm, "track", trait="Sanity", change=change, character="Harvey", secret=True)
    await group.slash(group.gm, "track", trait="Sanity", change="-1", character="Harvey")
    assert "a fifth" not in channel_text(group.channel, group.bob)
    entry = (await group.export())["campaign"]["entries"]
    assert "a fifth" in said(await group.slash(group.alice, "history", entry=entry))
