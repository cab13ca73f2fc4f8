"""A secret reaches other players by no road."""

import random

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from tests.group import labels, menu, pick, raw, refusal, said

HIDDEN = ("Diablerie", "blackmail", "Grimwald", "7,777", "7777", "Lore of Ash", "7,77")


async def approve_waiting(group):
    listed = await group.slash(group.gm, "pending")
    assert listed.response.ephemeral
    return await group.gm.click(listed.response, label="Approve")


@pytest.fixture
async def plot(group):
    await group.start("v5", Cujo="Brawl 2", Mara="Drive 1")
    log = group.log = group.guild.create_text_channel("log")
    await group.do(group.gm, "campaign channel", purpose="log", channel=log)
    await group.do(group.gm, "award xp", character="party", amount=5)
    await group.quietly(group.gm, "character create", name="Grimwald")
    await group.quietly(group.gm, "award xp", character="Cujo", amount=7777, reason="blackmail", secret=True)
    await group.quietly(group.alice, "advance", trait="Diablerie", category="advantage", secret=True)
    await approve_waiting(group)
    await group.quietly(group.alice, "advance", trait="Lore of Ash", category="advantage", secret=True)
    return group


def public(group):
    return "\n".join(
        raw(m) for channel in (group.channel, group.log) for m in channel.history(viewer=group.bob)
    )


async def test_no_command_shows_a_secret_to_another_player(group, plot):
    group.dice.afterwards, seen = random.Random(0), []
    values = {
        "character": "Cujo",
        "trait": "Diablerei",
        "what": "1d6",
        "name": "Cujo2",
        "target": "Grimwold",
    }
    commands = [c for c in group.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    for command in commands:
        name = command.qualified_name
        for option in command.parameters:
            if option.autocomplete:
                filled = (
                    {"character": "Cujo"}
                    if option.name != "character" and command.get_parameter("character")
                    else {}
                )
                seen.append(str(await group.choices(group.bob, name, option.name, **filled)))
        for character in (
            ("Cujo", "Grimwold", "party", None) if command.get_parameter("character") else [None]
        ):
            options = {
                o.name: o.choices[0].value
                if o.choices
                else {
                    Kind.string: values.get(o.name, "x"),
                    Kind.integer: 6,
                    Kind.boolean: True,
                    Kind.role: group.guild.default_role,
                    Kind.attachment: ("cujo.csv", b"Trait,Rating\nDiablerei,1\n"),
                }.get(o.type, group.cara)
                for o in command.parameters
                if o.required
            }
            if name in ("character retire", "forget-me"):
                continue
            result = await group.slash(
                group.bob, name, **options | ({"character": character} if character else {})
            )
            for message in (result.response, *result.followups):
                seen += [
                    said(message),
                    str(menu(message)),
                    *[str(await a.read()) for a in message.attachments],
                ]
    for entry in range(1, 12):
        seen.append(said(await group.slash(group.bob, "history", entry=entry)))
    for command in ("party", "history", "session recap", "session end", "session start"):
        await group.slash(group.gm, command)
    for who in (group.gm, group.alice):
        await group.slash(who, "sheet", character="Cujo")
    assert len(seen) > 300
    assert [text for text in (*seen, public(group)) if any(word in text for word in HIDDEN)] == []
    assert "5 XP" in said(await group.slash(group.bob, "sheet", character="Cujo"))


async def test_the_player_and_the_gm_find_it_in_private(group, plot):
    for who in (group.alice, group.gm):
        assert "blackmail" in refusal(await group.slash(who, "history"))
        assert "Lore of Ash" in refusal(await group.slash(who, "pending"))
        assert "Diablerie" in refusal(await group.slash(who, "sheet", character="Cujo"))


async def test_a_request_that_reads_a_secret_value_is_secret(group, plot):
    assert "secret" in said(await group.quietly(group.alice, "advance", trait="Brawl")).lower()
    assert "Brawl" not in said(await group.slash(group.bob, "pending"))


async def test_revealing_brings_out_what_it_rests_on(group, plot):
    [entry] = (e["id"] for e in (await group.export())["ledger"] if e["kind"] == "advance")
    await group.refused(group.bob, "reveal", entry=entry)
    shown = await group.slash(group.gm, "reveal", entry=entry)
    if confirm := [label for label in labels(shown) if label.startswith("Reveal")]:
        await group.gm.click(shown.response, label=confirm[0])
    history = said(await group.do(group.bob, "history"))
    assert "Diablerie" in history and "blackmail" in history and "Lore of Ash" not in history


async def test_what_is_asked_in_a_private_channel_stays_there(group):
    await group.start("wod", Cujo="", Mara="")
    aside = group.guild.create_text_channel("aside")
    await group.do(group.gm, "campaign link", where=aside, name="Night Shift", private=True)
    card = await group.do(group.alice, "advance", where=aside, trait="Occult")
    assert "Occult" not in said(await group.slash(group.bob, "pending"))
    await group.approve(card, 9)
    for command, options in (("history", {}), ("session recap", {}), ("sheet", {"character": "Cujo"})):
        assert "Occult" not in said(await group.slash(group.bob, command, **options))


@pytest.mark.parametrize("private", [True, False])
async def test_only_a_private_approvals_channel_gets_secret_cards(group, private):
    await group.start("wod", Cujo="")
    desk = group.guild.create_text_channel("desk")
    await group.do(group.gm, "campaign channel", purpose="approvals", channel=desk, private=private)
    await group.quietly(group.alice, "advance", trait="Occult", secret=True)
    assert any("Occult" in said(m) for m in desk.history(viewer=group.gm)) == private


async def test_a_bulk_approval_keeps_a_secret_result_private(group, plot):
    await group.do(group.bob, "advance", trait="Brawl")
    await pick(group.gm, await group.slash(group.gm, "pending"), "Approve", 1, 2)
    assert "Lore of Ash" in await group.sheet("Cujo") and "Lore of Ash" not in public(group)


async def test_private_sheets_are_for_their_player_and_the_gms(group):
    await group.start("wod", Cujo="Occult 3", Mara="")
    await group.do(group.gm, "campaign set", option="sheets", value="private")
    assert "Occult" not in await group.refused(group.bob, "sheet", character="Cujo")
    await group.refused(group.bob, "character export", character="Cujo")
    assert "Occult" in refusal(await group.slash(group.alice, "sheet"))
