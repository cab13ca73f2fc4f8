"""What a database of 1.1.0 kept from the players, it still keeps once it is migrated."""

import json
import shutil

import pytest

from hearthkeeper.bot.storage import campaigns
from hearthkeeper.bot.storage.migrate import migrate
from hearthkeeper.bot.storage.urls import file_url
from tests.group import refusal
from tests.old_export import FIXTURES, GM
from tests.watching import read

# In the fixture's `custom` campaign. The NPC's name is also a session's title, so it is in the history.
NPC = "Çelik"
NPC_ENTRY = (33, "Çelik gets 2 XP")
SECRET_ROLL = (51, "The GM rolls 1d20 + 1")


@pytest.fixture
async def url(tmp_path):
    url = file_url(shutil.copy(FIXTURES / "hearthkeeper.db", tmp_path / "hearthkeeper.db"))
    await migrate(url)
    return url


@pytest.fixture(params=["as migrated", "without its first GM"])
async def upgraded(group, request):
    """The campaign, moved to the group's server, with the group's GM beside its own."""
    place = json.loads((FIXTURES / "posted.json").read_bytes())["custom"]

    def move(connection):
        id = campaigns.in_channel(connection, place["guild"], place["channel"]).id
        campaigns.amend(connection, id, guild_id=group.guild.id, gms=campaigns.Gms((int(GM), group.gm.id)))
        campaigns.link(connection, id, group.channel.id)

    await group.env.bot.database.write(group.guild.id, move)
    if request.param == "without its first GM":
        await group.do(group.gm, "campaign gm remove", gone=GM)


async def assert_only_for_gms(group, number, words):
    history = await read(group, group.cara, "history")
    assert "Ada gets 9 XP" in history and words not in history
    assert f"no entry #{number}" in await group.refused(group.cara, "history", entry=number)
    assert words in refusal(await group.slash(group.gm, "history", entry=number))


async def test_a_secret_roll_is_still_secret(group, upgraded):
    await assert_only_for_gms(group, *SECRET_ROLL)


async def test_an_npc_is_still_hidden(group, upgraded):
    await assert_only_for_gms(group, *NPC_ENTRY)
    party = await read(group, group.cara, "party")
    assert "Bo" in party and NPC not in party
    offered = await group.choices(group.cara, "sheet", "character")
    assert "Bo" in offered and NPC not in offered
    assert "Hunger" not in await group.refused(group.cara, "sheet", character=NPC)
    assert "Hunger" in refusal(await group.slash(group.gm, "sheet", character=NPC))
    assert NPC not in await read(group, group.gm, "award points", character="party", amount=1)
