"""Real processes, pointed at the stand-in."""

import asyncio
import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from .launch import SKIP_FILE, launch_forked
from .server import TOKEN

ROOT = Path(__file__).parents[2]
_PRELOADED = ["hearthkeeper.cli", "alembic.command", "asyncpg", "sqlalchemy.ext.asyncio"]


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def _environment(settings):
    env = {
        key: value for key, value in os.environ.items() if not key.startswith(("HEARTHKEEPER_", "DISCORD_"))
    }
    settings = {"commands_per_minute": 0, **settings}
    env |= {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": settings.pop("token", TOKEN)}
    return env | {f"HEARTHKEEPER_{key.upper()}": str(value) for key, value in settings.items()}


@asynccontextmanager
async def launched(discord, folder, *arguments, module="hearthkeeper", skips_time=False, **settings):
    """A process in `folder`, killed at the end if it still runs. `settings` go in by the environment."""
    env = _environment(settings)
    if skips_time:
        env["STANDIN_SKIPS_TIME"] = "1"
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


async def skip_time(process, folder, seconds):
    """Let time pass at once for the timers of a process that was launched with `skips_time`.

    discord.py reconnects after 60 s without a word from the gateway, so skip less than that at a time.
    """
    request = folder / SKIP_FILE
    request.write_text(str(seconds))
    process.send_signal(signal.SIGUSR1)
    await eventually(lambda: not request.exists())


async def finished(discord, folder, *arguments, **settings):
    """The exit code and output of a `hearthkeeper` command, in a process of its own.

    Importing is nine tenths of a short command's time, so it is forked from a process that has done that.
    A running bot is not: a restart must bring a new hash seed, as it does for a host.
    """
    if "forkserver" not in multiprocessing.get_all_start_methods():
        async with launched(discord, folder, *arguments, **settings) as process:
            return await asyncio.wait_for(process.wait(), 60), process.output()
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(_PRELOADED)
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".log") as log:
        details = (discord.port, list(map(str, arguments)), folder, _environment(settings), log.name)
        process = forks.Process(target=launch_forked, args=details)
        process.start()
        try:
            await eventually(lambda: process.exitcode is not None, seconds=60)
        finally:
            process.kill()
            process.join()
        return process.exitcode, Path(log.name).read_text()
