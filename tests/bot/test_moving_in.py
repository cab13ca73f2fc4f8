"""A server moves in with one upload."""

from hearthkeeper.host.doctor import ledger_faults
from tests.group import said


async def living_world(group):
    await group.start("dnd5e")
    await group.do(group.gm, "campaign set", option="tables", value="many")


async def test_from_xpholders_export_to_a_levelled_character(group):
    await living_world(group)
    rows = [
        f"{who.id}-1,1,Ash,https://example.com/{xp},null,{who.id},{xp}"
        for who, xp in ((group.alice, 6500.5), (group.bob, 300))
    ]
    export = "\n".join(["character_id,character_index,name,sheet_url,picture_url,player_id,xp", *rows])
    result = await group.do(group.gm, "character import", file=("characters.csv", export.encode()))
    assert "2 new characters for 2 players" in said(result)
    await group.play(group.alice, "advance", trait="Fighter 5", dice=[1, 2, 3, 4])
    sheet = await group.sheet("Ash #1")
    assert "Fighter 5" in sheet and "Hit Points 20" in sheet and "https://example.com/6500.5" in sheet
    assert "as far as Wizard 2" in await group.refused(group.bob, "advance", trait="Wizard", rating=3)


async def test_a_large_roster_is_one_short_result_and_one_undo(group):
    await living_world(group)
    rows = "".join(f"Hero {n},{f'<@{100 + n}>' if n % 2 else f'player {n}'},300\n" for n in range(100))
    roster = f"Name,Player,XP\n{rows}"
    bad = ("roster.csv", f"{roster}Ash,12345,0".encode())
    assert "Row 102" in await group.refused(group.gm, "character import", file=bad)
    result = said(await group.do(group.gm, "character import", file=("roster.csv", roster.encode())))
    assert "50 wait to be claimed" in result and "/character claim" in result and "Hero" not in result
    assert "100 characters" in await group.undo()
    assert (await group.export())["characters"] == []


async def test_a_players_own_file_makes_their_own_ash(group):
    await living_world(group)
    await group.do(group.alice, "character create", name="Ash")
    sheet = b"Name,Player,Strength\nAsh,Bob,15\n"
    await group.do(group.bob, "character import", file=("ash.csv", sheet))
    players = [who["details"]["player"] for who in (await group.export())["characters"]]
    assert players == [str(group.alice.id), str(group.bob.id)]


async def test_forgetting_a_player_takes_the_rosters_name_for_them(group):
    await living_world(group)
    await group.do(group.gm, "character import", file=("r.csv", b"Name,Player,XP\nDax,zebulon,1\nEve,yuri,1"))
    await group.play(group.alice, "character claim", character="Dax")
    await group.alice.click((await group.slash(group.alice, "forget-me")).response, label="Forget me")
    export = await group.export()
    assert "zebulon" not in str(export) and "yuri" in str(export)
    assert await group.env.bot.database.read(lambda connection: list(ledger_faults(connection))) == []
