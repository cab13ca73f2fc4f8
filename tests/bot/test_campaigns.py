"""Campaigns, characters and bad input, through the real bot."""

import json
from pathlib import Path

import pytest

from tests.group import labels, refusal, said


@pytest.mark.parametrize(
    ("who", "command", "options", "words"),
    [
        ("alice", "advance", {"trait": "Brwal"}, "Did you mean Brawl?"),
        ("alice", "advance", {"trait": "Brawl", "bet": 1000}, "has 0 BP"),
        ("alice", "advance", {"trait": "Brawl", "character": "Old Tam"}, "someone else's character"),
        ("alice", "award bp", {"character": "Cujo"}, "Only a GM"),
        ("alice", "hearth", {}, "`/advance`"),
        ("alice", "session start", {}, "Only a GM"),
        ("alice", "undo", {}, "Only a GM"),
        ("alice", "campaign export", {}, "Only a GM"),
        ("alice", "campaign delete", {}, "server administrator"),
        ("alice", "campaign unlink", {}, "server administrator"),
        ("alice", "character create", {"name": " PARTY "}, "another name"),
        ("alice", "character create", {"name": "\u200b"}, "visible character"),
        ("alice", "character create", {"name": "ｃｕｊｏ"}, "already a character called Cujo"),
        ("alice", "character create", {"name": "New", "traits": "Brawl 2, brawl 3"}, "given twice"),
        ("alice", "character create", {"name": "New", "traits": "Cab 2"}, "give its category"),
        ("alice", "character rename", {"name": "old  TAM"}, "already a character called Old Tam"),
        ("gm", "award bp", {"character": "Cuja"}, "Did you mean Cujo?"),
        ("gm", "award bp", {"character": "Tam"}, "could be Old Tam or Young Tam"),
        ("gm", "award bp", {"character": "party", "amount": -1}, "has 0 BP"),
        ("gm", "award xp", {"character": "Cujo"}, "Use `/award bp`"),
        ("gm", "sheet", {}, "/character create"),
        ("gm", "campaign set", {"option": "failure", "value": "maybe"}, "`wait`, `cost` or `all`"),
        ("gm", "campaign set", {"option": "mastery", "value": "over"}, "no option"),
        ("gm", "campaign create", {"name": "Two", "system": "wod"}, "already belongs to Night Shift"),
        ("gm", "history", {"trait": "Brwal"}, "Did you mean Brawl?"),
        ("gm", "history", {"entry": 2**53 - 1}, "no entry"),
    ],
)
async def test_bad_input_is_refused_in_private(group, who, command, options, words):
    await group.start("wod", **{"Cujo": "Brawl 2", "Old Tam": "", "Young Tam": ""})
    assert words in await group.refused(getattr(group, who), command, **options)


async def test_no_campaign_and_no_server(group):
    assert "/campaign create" in await group.refused(group.alice, "advance", trait="Brawl")
    assert "Manage Channels" in await group.refused(group.alice, "campaign create", name="Mine", system="wod")
    assert "/campaign create" in said(await group.slash(group.alice, "help"))
    tree = group.env.bot.tree
    for command in (command.to_dict(tree) for command in tree.get_commands()):
        assert (command["contexts"], command["integration_types"]) == ([0], [0])  # servers that hold the bot


async def test_gms_and_channels(group):
    await group.do(group.gm, "campaign create", name="Night Shift", system="wod", gm=group.alice)
    admin, side = group.member("admin", administrator=True), group.guild.create_text_channel("side")
    assert "Only a GM" in await group.refused(group.gm, "session end")
    assert "last GM" in await group.refused(admin, "campaign gm remove", who=group.alice)
    assert "not a bot or everyone" in await group.refused(
        admin, "campaign gm add", who=group.guild.default_role
    )
    assert "Only a GM" in await group.refused(group.bob, "campaign link", where=side, name="Night Shift")
    await group.do(admin, "campaign link", where=side, name="NIGHT shift")
    await group.do(group.alice, "campaign unlink")
    assert "no campaign" in await group.refused(group.alice, "party")
    assert side.mention in said(await group.do(group.bob, "campaign show", where=side))


async def test_the_party_is_active_characters_less_the_away_and_the_gms_own(group):
    await group.start("wod", Cujo="", Marisol="", Ines="")
    role = group.guild.create_role("Storytellers")
    await group.do(group.gm, "campaign gm add", who=role)
    await group.quietly(group.gm, "character create", name="Villain")
    await group.slash(
        group.gm, "character create", name="Henchman", player=group.member("second", roles=[role])
    )
    await group.do(group.alice, "character create", name="Spare")
    await group.do(group.bob, "character away")

    async def party():
        lines = said(await group.do(group.gm, "award bp", character="party")).splitlines()
        return [line.partition(":")[0] for line in lines if "→" in line]

    assert await party() == ["Ines", "Spare"]
    await group.do(group.alice, "character use", character="Cujo")
    await group.do(group.bob, "character away")
    await group.do(group.cara, "character retire")
    assert await party() == ["Cujo", "Marisol"]
    assert "Ines joins" in said(await group.do(group.cara, "history", character="Ines"))
    await group.play(group.alice, "character transfer", character="Spare", player=group.cara)
    assert await party() == ["Cujo", "Marisol", "Spare"]


async def test_a_players_sheet_changes_by_card_except_a_new_one_in_session_1(group):
    await group.start("wod", Cujo="Drive 1")
    await group.do(group.gm, "session start", title="Reused")
    assert "joins" in said(await group.do(group.bob, "character create", name="Marisol", traits="Occult 3"))
    await group.play(group.alice, "character set", trait="Brawl", rating=2)
    await group.play(group.alice, "character edit", traits="Wits 3; merit: Cab 1")
    await group.play(group.alice, "character remove-trait", trait="Drive")
    sheet = await group.sheet("Cujo")
    assert all(line in sheet for line in ("●●○○○ Brawl", "●●●○○ Wits", "●○○○○ Cab")) and "Drive" not in sheet
    await group.do(group.gm, "award bp", character="Cujo")
    assert "Session 2 begins" in said((await group.slash(group.gm, "session start")).followups[0])
    late = await group.do(group.cara, "character create", name="Ines", traits="Brawl 5")
    assert "No character" in await group.refused(group.gm, "sheet", character="Ines")
    assert "Ines joins" in await group.approve(late)


async def test_the_sheet_form_keeps_what_was_typed_after_a_slip(group):
    await group.start("wod")
    made = await group.do(group.alice, "character create", name="Cujo")
    assert "someone else's" in refusal(await group.bob.click(made, label="Fill in the sheet"))
    form = await group.alice.click(made, label="Fill in the sheet")
    typed = {
        box["component"]["custom_id"]: box["component"].get("value", "") for box in form.modal["components"]
    }
    typed["field0"] = typed["field0"].replace("Resolve 1", "Resolve 3")
    slip = await group.alice.submit_modal(form, {**typed, "field3": "Alies 2"})
    assert "Did you mean Allies" in refusal(slip)
    await group.restart()
    form = await group.alice.click(slip.response, label="Fix")
    assert "Resolve 3" in str(form.modal)
    filled = said(await group.alice.submit_modal(form, {**typed, "field3": "Allies 2"}))
    assert "Resolve 1 → 3" in filled and "Willpower 2 → 4" in filled and "Brawl" not in filled
    form = await group.alice.click(made, label="Fill in the sheet")
    assert "Approve" in labels(await group.alice.submit_modal(form, {"field3": "Brawl 5"}))


async def test_autocomplete(group):
    await group.start("wod", Cujo="Brawl 2", Marisol="")
    await group.do(group.gm, "award bp", character="Cujo", amount=5)
    assert await group.choices(group.alice, "advance", "trait", "braw") == {
        "Brawl": "Brawl · 2 → 3 · needs 3 successes · 32.0%",
        "Brawling Dodge": "Brawling Dodge · 0 → 1 · needs 1 success · 88.2%",
    }
    assert (await group.choices(group.alice, "advance", "trait", "brwal", bet=0))["Brawl"].endswith("0.3%")
    assert list(await group.choices(group.alice, "advance", "character")) == ["Cujo"]
    assert list(await group.choices(group.gm, "award bp", "character")) == ["party", "Cujo", "Marisol"]
    assert "Wits + Brawl" in await group.choices(group.alice, "roll", "what", "Wits+br")
    assert list(await group.choices(group.gm, "campaign set", "value", option="failure")) == [
        "wait",
        "cost",
        "all",
    ]


async def test_nothing_reaches_another_campaign(group):
    await group.start("wod", Cujo="")
    card, sheet = await group.do(group.alice, "advance", trait="Brawl"), await group.do(group.alice, "sheet")
    other = group.env.create_guild("Other")
    stranger, there = group.member("stranger", other, administrator=True), other.create_text_channel("there")
    assert "no campaign called" in await group.refused(
        stranger, "campaign link", where=there, name="Night Shift"
    )
    assert "Night Shift" not in str(await stranger.autocomplete(there, "campaign link", "name", ""))
    await group.do(stranger, "campaign create", where=there, name="Night Shift", system="wod")
    assert "Cujo" not in str(await stranger.autocomplete(there, "sheet", "character", ""))
    assert "No character" in await group.refused(stranger, "sheet", where=there, character="Cujo")
    await group.do(group.gm, "campaign unlink")
    await group.do(group.gm, "campaign create", name="Day Shift", system="wod")
    await group.do(group.alice, "character create", name="Other")
    for message, label in ((card, "Approve"), (sheet, "Edit")):
        assert "another campaign" in refusal(await group.gm.click(message, label=label))


async def test_delete_asks_first_hands_over_an_export_and_leaves_no_trace(group, url):
    await group.start("wod", Zanzibar="")
    prompt = (await group.slash(group.gm, "campaign delete")).response
    assert "Nothing was changed" in said(await group.gm.click(prompt, label="Cancel"))
    prompt = (await group.slash(group.gm, "campaign delete")).response
    await group.do(group.gm, "award bp", character="Zanzibar")
    assert "fresh export" in said(await group.gm.click(prompt, label="Delete"))
    assert "save it now" in said(last_word := (await group.gm.click(prompt, label="Delete")).response)
    assert json.loads(await last_word.attachments[0].read())["characters"][0]["pools"] == {"bp": 1}
    assert not any(await group.stored())
    assert not any(
        b"anzibar" in path.read_bytes() for path in Path(url.database).parent.glob("hearthkeeper.db*")
    )
