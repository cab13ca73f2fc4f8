"""Run by an installed copy's Python, outside the checkout: its tour and its bot must both work."""

import asyncio
import subprocess
import sys
from pathlib import Path

import hearthkeeper
from tests.standin.process import ROOT, running
from tests.standin.server import Discord
from tests.standin.table import GM, GUILD, card, found


async def main():
    assert ROOT not in Path(hearthkeeper.__file__).parents, "this is the checkout, not an installed copy"
    tour = subprocess.check_output([Path(sys.executable).with_name("hearthkeeper"), "demo", "--tour"])
    assert b"That was the tour" in tour
    async with Discord() as discord, running(discord, Path.cwd()):
        await found(discord)
        assert "approved by" in await (await discord.click(GUILD, GM, await card(discord), "Approve")).text()
    print(f"The copy in {sys.prefix} works")


if __name__ == "__main__":
    asyncio.run(main())
