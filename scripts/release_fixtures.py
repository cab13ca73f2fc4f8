"""`python -m scripts.release_fixtures`: record this release's database, exports and buttons as fixtures."""

import asyncio
import json
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from hearthkeeper.bot.services import archives
from hearthkeeper.bot.services.caller import Caller
from hearthkeeper.bot.services.runner import Services
from hearthkeeper.bot.storage.database import Database
from hearthkeeper.bot.storage.migrate import copy_to_file
from hearthkeeper.bot.storage.urls import file_url
from hearthkeeper.engine import ScriptedDice
from hearthkeeper.engine.systems import GAMES
from tests.long_campaign import store_play
from tests.play import GM
from tests.random_play import random_play
from tests.standin.process import ROOT, running
from tests.standin.server import Discord

OWN_RULES = 'name = "Lean Nights"\nextends = "v5"\n[categories.skill]\ncosts.price = "new * 4"\n'


async def record(target, work):
    url, posted = file_url(work / "hearthkeeper.db"), {}
    for number, system in enumerate(GAMES, 1):
        rules = OWN_RULES if system == "custom" else None
        *_, (play, _) = random_play(system, 0, steps=150, undos=True, rules=rules)
        posted[system] = {"gm": GM, "guild": number << 22, "channel": (number << 22) + 1}
        await store_play(url, play, number << 22, (number << 22) + 1)
    async with Discord() as discord, running(discord, work):
        for place in posted.values():
            await (await discord.slash(place["guild"], 99, "character create", name="Latecomer")).answer()
            call = await discord.slash(
                place["guild"], GM, "campaign set", option="play_rolls", value="approve"
            )
            await call.answer()
            await (await discord.slash(place["guild"], GM, "roll", what="1d20+1", secret=True)).answer()
            call = await discord.slash(place["guild"], 99, "fast check", value="5", difficulty="Fair")
            place["card"] = await call.answer()
    services = Services(Database(url), GAMES, ScriptedDice())
    for system, place in posted.items():
        export = await services.read(
            Caller(1, "", GM, place["guild"], place["channel"]), archives.export, 10**7
        )
        (target / f"campaign-{system}.json").write_bytes(export.file.data)
    await services.database.close()
    (target / "posted.json").write_text(json.dumps(posted, indent=1) + "\n")
    await copy_to_file(url, target / "hearthkeeper.db")


if __name__ == "__main__":
    folder = ROOT / "tests/fixtures" / version("hearthkeeper")
    if folder.exists():
        sys.exit(f"{folder} exists, and a release's fixtures never change. Raise the version first.")
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(folder, Path(scratch)))
