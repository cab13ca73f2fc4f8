"""Sheets and campaigns in and out, through the real bot."""

import gzip
import json

import pytest

from hearthkeeper.bot.services import archives
from hearthkeeper.bot.services.caller import Caller
from tests.group import labels, open_group, said
from tests.long_campaign import store_long_campaign


async def test_an_import_names_what_it_skipped(group):
    await group.start("hearth")
    data = b"Name,STR,Listen,Occupation,pet\nTobin Marsh,55,45%,Ferryman,otter\n"
    reply = said(await group.do(group.alice, "character import", file=("tobin.csv", data)))
    assert all(part in reply for part in ("STR 55", "Listen 45", "not a trait: “Occupation” and “pet”"))


async def test_an_import_asks_for_categories_and_refuses_a_bad_value_whole(group):
    await group.start("wod")
    file = ("cujo.csv", b"Trait,Rating\nBrawl,2\nCab,1\nAge,34\n")
    asked = await group.refused(group.alice, "character import", file=file)
    assert "Which category" in asked and "“Cab” (Row 3)" in asked
    bad = ("cujo.csv", b"Trait,Rating\nWits,2\nBrawl,lots")
    cause = await group.refused(group.alice, "character import", file=bad)
    assert cause.startswith("Row 3") and "not a rating" in cause
    assert "over 4 MB" in await group.refused(
        group.alice, "character import", file=("big.csv", b"x" * 4_300_000)
    )
    done = said(await group.do(group.alice, "character import", file=file, category="merit: Cab; skip: Age"))
    assert "Imported Cujo" in done and "Merits: Cab 1" in done and "not a trait: “Age”" in done


async def test_a_players_import_grants_no_points_and_an_update_is_a_card(group):
    await group.start("wod")
    file = ("cujo.csv", b"Trait,Rating\nBrawl,2\nBP,9\n")
    [points] = (await group.slash(group.alice, "character import", file=file)).followups
    assert "BP +9" in said(points) and "Approve" in labels(points)
    assert "someone else's" in await group.refused(group.bob, "character import", file=file)
    update = await group.do(group.alice, "character import", file=("cujo.csv", b"Trait,Rating\nBrawl,4\n"))
    assert "Approve" in labels(update) and "Brawl 2 → 4" in said(update)
    assert "0 BP" in await group.sheet("Cujo")


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
async def test_a_party_export_reads_back_the_same(group, format):
    await group.start(
        "exalted", **{"=Émile": "Melee* 3, Ox-Body Technique; background: @Home 2", "Ash": "Lore 2"}
    )
    await group.do(group.gm, "award bp", character="party", amount=3)
    await group.do(
        group.gm, "character set", character="Ash", trait="-Hex", rating=1, category="charm", favor="non-type"
    )
    file, before = (
        await group.file(group.gm, "character export", character="party", format=format),
        await group.export(),
    )
    group.channel = group.guild.create_text_channel("second")
    await group.do(group.gm, "campaign create", name="Second", system="exalted")
    await group.quietly(group.gm, "character import", file=file)
    sheets = [
        [(c["name"], c["traits"], c["pools"]) for c in e["characters"]]
        for e in (before, await group.export())
    ]
    assert sheets[0] == sheets[1]


async def test_a_campaign_moves_to_another_server_and_plays_on(group):
    await group.start("wod", Cujo="Brawl 2")
    await group.do(group.gm, "campaign set", option="failure", value="cost")
    await group.do(group.gm, "campaign cost", category="skill", needed="1")
    await group.play(group.alice, "advance", trait="Brawl", dice=[8])
    await group.do(group.gm, "session start", title="Two")
    file = await group.file(group.gm, "campaign export")
    assert "already belongs" in await group.refused(group.gm, "campaign import", file=file)
    spare = group.guild.create_text_channel("spare")
    assert "Manage Channels" in await group.refused(group.alice, "campaign import", where=spare, file=file)
    assert "damaged" in await group.refused(
        group.gm, "campaign import", where=spare, file=("x.json", file[1][:-40])
    )
    assert "Night Shift (2)" in said(await group.do(group.gm, "campaign import", where=spare, file=file))
    other = group.env.create_guild("Other")
    group.gm, group.channel = (
        group.member("host", other, manage_channels=True),
        other.create_text_channel("new"),
    )
    await group.do(group.gm, "campaign import", file=file)
    assert await group.file(group.gm, "campaign export") == file
    assert "Success" in said(await group.do(group.gm, "history", trait="Brawl"))
    assert "Success" in await group.play(
        other.add_member(group.alice.user), "advance", trait="Brawl", dice=[9]
    )


async def test_two_years_take_under_a_tenth_of_what_discord_allows(url):
    limit = 10 * 1024 * 1024
    await store_long_campaign(url, 10_000, guild=1, channel=2, gm=3, player=4)
    async with open_group(url) as group:
        services = group.env.bot.dispatcher.services
        export = await services.read(
            Caller(1, "", user_id=3, guild_id=1, channel_id=2), archives.export, limit
        )
        assert export.campaign.entries == 10_000 and len(export.file.data) < limit / 10
        await group.slash(group.gm, "campaign import", file=tuple(export.file))
        name, again = await group.file(group.gm, "campaign export")
    assert (gzip.decompress(again) if name.endswith(".gz") else again) == gzip.decompress(export.file.data)
    assert len(json.loads(gzip.decompress(export.file.data))["ledger"]) == 10_000


async def test_the_reply_says_when_an_encoding_was_a_guess(group):
    await group.start("wod", Zoë="Brawl 2")
    export = json.dumps(await group.export()).replace("\\u00eb", "ë").encode("cp1252")
    spare = group.guild.create_text_channel("spare")
    rules = 'name = "Café"\nextends = "wod"\n'.encode("cp1252")
    replies = [
        await group.do(group.gm, "campaign import", where=spare, file=("old.json", export)),
        await group.slash(group.gm, "rules import", file=("cafe.toml", rules)),
    ]
    assert all("I guessed" in said(reply) for reply in replies)


async def test_a_sheet_export_names_what_it_leaves_out(group):
    await group.start("wod", Cujo="Brawl 2")
    await group.play(group.alice, "advance", trait="Brawl", dice=[1])
    reply = said(await group.slash(group.alice, "character export"))
    assert "Not in this file: Wait for the next session (Cujo)" in reply
