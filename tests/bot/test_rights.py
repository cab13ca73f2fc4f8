"""What the rules, the GMs and other people's secrets keep a player from doing."""

from tests.group import refusal, said
from tests.watching import channel_text, number_of, press_undo, privately, publicly, read


async def test_a_level_is_refused_until_the_xp_that_it_needs_is_earned(group):
    await group.start("dnd5e", Ines="Fighter 1")
    await group.do(group.gm, "award xp", character="Ines", amount=299)
    assert "It takes more XP" in await group.refused(group.alice, "advance", trait="Fighter")
    await group.do(group.gm, "award xp", character="Ines", amount=1)
    assert "Fighter 1 → 2" in await group.play(group.alice, "advance", trait="Fighter", dice=[5])
    assert "It takes more XP" in await group.refused(group.alice, "advance", trait="Fighter")


async def test_a_player_cannot_send_cards_or_results_elsewhere(group):
    await group.start("wod", Ines="")
    den = group.guild.create_text_channel("den")
    for purpose in ("approvals", "log"):
        assert "GM" in await group.refused(group.alice, "campaign channel", purpose=purpose, channel=den)
    await group.play(group.alice, "advance", trait="Brawl", dice=[8])
    assert den.history() == []


async def test_a_player_cannot_take_the_approvals_channel_off(group):
    await group.start("wod", Ines="")
    desk = group.guild.create_text_channel("desk")
    await group.do(group.gm, "campaign channel", purpose="approvals", channel=desk)
    assert "GM" in await group.refused(group.alice, "campaign channel", purpose="approvals")
    await group.slash(group.alice, "advance", trait="Brawl")
    assert "Brawl" in channel_text(desk, group.gm)


async def test_the_undo_of_a_secret_is_for_the_same_readers(group):
    await group.start("v5", Ines="", Casimir="")
    secret = await group.quietly(group.gm, "award xp", character="Ines", amount=77, secret=True)
    undone = await press_undo(group, number_of(secret))
    assert publicly(undone) == ""
    assert "XP 77 → 0" in privately(await group.slash(group.alice, "history"))
    assert "Undone" not in await read(group, group.bob, "history")
    assert "77 XP" not in channel_text(group.channel, group.bob)


async def test_a_secret_that_is_undone_and_brought_back_is_still_secret(group):
    await group.start("v5", Ines="", Casimir="")
    secret = await group.quietly(group.alice, "character note", name="Sire", text="Mithras", secret=True)
    await press_undo(group, number_of(secret))
    restored = await press_undo(group, (await group.export())["ledger"][-1]["id"])
    assert publicly(restored) == ""
    assert "Mithras" in refusal(await group.slash(group.alice, "sheet"))
    for command, options in (("history", {}), ("sheet", {"character": "Ines"})):
        assert "Sire" not in await read(group, group.bob, command, **options)


async def test_a_player_cannot_reveal_what_a_gm_or_another_player_made_secret(group):
    await group.start("v5", Ines="", Casimir="")
    award = await group.quietly(group.gm, "award xp", character="Ines", amount=77, secret=True)
    note = await group.quietly(group.alice, "character note", name="Sire", text="Mithras", secret=True)
    assert "GM" in await group.refused(group.alice, "reveal", entry=number_of(award))
    assert "77" not in await group.refused(group.bob, "reveal", entry=number_of(award))
    assert "Mithras" not in await group.refused(group.bob, "reveal", entry=number_of(note))
    assert "Mithras" in said(await group.do(group.alice, "reveal", entry=number_of(note)))
    assert "77 XP" not in await read(group, group.bob, "history")


async def test_secret_earnings_count_only_for_their_player_and_the_gms(group):
    await group.start("v5", Ines="", Casimir="")
    await group.do(group.gm, "award xp", character="Ines", amount=5)
    await group.play(group.alice, "advance", trait="Brawl")
    await group.quietly(group.gm, "award xp", character="Ines", amount=70, secret=True)
    for command, options in (("party", {}), ("sheet", {"character": "Ines"})):
        told = await read(group, group.bob, command, **options)
        assert "5 XP earned in all" in told
        assert "75 XP" not in told
        for who in (group.alice, group.gm):
            result = await group.slash(who, command, **options)
            assert "75 XP earned in all" in privately(result)
            assert "75 XP" not in publicly(result)
