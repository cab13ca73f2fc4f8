"""Real processes, pointed at the stand-in."""

import asyncio
import os
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from .server import TOKEN

ROOT = Path(__file__).parents[2]


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def launched(discord, folder, *arguments, module="hearthkeeper", **settings):
    """A process in `folder`, killed at the end if it still runs. `settings` go in by the environment."""
    env = {
        key: value for key, value in os.environ.items() if not key.startswith(("HEARTHKEEPER_", "DISCORD_"))
    }
    env |= {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": settings.pop("token", TOKEN)}
    env |= {f"HEARTHKEEPER_{k.upper()}": str(v) for k, v in {"commands_per_minute": 0, **settings}.items()}
    command = [sys.executable, "-m", "tests.standin.launch", str(discord.port), module, *map(str, arguments)]
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".log") as log:
        process = await asyncio.create_subprocess_exec(*command, cwd=folder, env=env, stdout=log, stderr=log)
        process.output = Path(log.name).read_text
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()


@asynccontextmanager
async def running(discord, folder, **settings):
    """`hearthkeeper run`, once it is connected."""
    [shard] = settings.get("shard_ids", [0])

    def connected():
        return any(id == shard for _, id, _ in discord.gateways)

    async with launched(discord, folder, "run", **settings) as process:
        await eventually(lambda: connected() or process.returncode is not None)
        assert process.returncode is None, process.output()
        yield process
    await eventually(lambda: not connected())


async def finished(discord, folder, *arguments, **settings):
    """The exit code and output of a `hearthkeeper` command."""
    async with launched(discord, folder, *arguments, **settings) as process:
        return await asyncio.wait_for(process.wait(), 60), process.output()
