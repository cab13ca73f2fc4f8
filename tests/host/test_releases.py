"""What each release stored must open in every later one. Add a folder to tests/fixtures; never alter one."""

import json
import shutil
from pathlib import Path

import pytest

from hearthkeeper.bot.services import archives
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.services.runner import Services
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.migrate import migrate
from hearthkeeper.bot.storage.urls import is_sqlite
from hearthkeeper.engine.systems import GAMES
from hearthkeeper.host.backups import restore
from tests.postgres import typed
from tests.standin.process import running
from tests.standin.server import text_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(folder for folder in FIXTURES.iterdir() if folder.is_dir())
EXPORTS = sorted(FIXTURES.glob("*/campaign-*.json"))


def holds(newer, older):
    """Whether all of the older document is in the newer, which may have gained keys."""
    if isinstance(older, dict):
        return all(key in newer and holds(newer[key], value) for key, value in older.items())
    if isinstance(older, list):
        return len(newer) == len(older) and all(map(holds, newer, older))
    return newer == older


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_an_export_opens_whole(group, path):
    await group.do(group.gm, "campaign import", file=(path.name, path.read_bytes()))
    assert holds(await group.export(), json.loads(path.read_bytes()))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_a_database_opens_whole_and_its_posted_buttons_work(discord, blank_url, tmp_path, release):
    """As the bot's own file on SQLite, and as a backup on PostgreSQL."""
    if is_sqlite(blank_url):
        shutil.copy(release / "hearthkeeper.db", blank_url.database)
        await migrate(blank_url)
    else:
        await restore(blank_url, release / "hearthkeeper.db", False, tmp_path)
    posted, services = (
        json.loads((release / "posted.json").read_bytes()),
        Services(Database(blank_url), GAMES, None),
    )
    for system, place in posted.items():
        caller = Caller(1, "", place["gm"], place["guild"], place["channel"])
        export = await services.read(caller, archives.export, 10**7)
        assert holds(
            json.loads(export.file.data), json.loads((release / f"campaign-{system}.json").read_bytes())
        )
    await services.database.close()
    async with running(discord, tmp_path, database_url=typed(blank_url)):
        for place in posted.values():
            discord.messages[place["card"]["id"]] = place["card"]
            for _ in range(2):  # a later release may word the terms anew, and ask again
                if "Approve" in str(place["card"]["components"]):
                    await (
                        await discord.click(place["guild"], place["gm"], place["card"], "Approve")
                    ).answer()
            assert "approved by" in text_of(place["card"])
