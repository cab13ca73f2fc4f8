"""Real processes, pointed at the stand-in.

Importing takes most of a start, so a test's processes are forked from one that has done that already.
"""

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


class ForkedProcess:
    """As much of asyncio's Process as the tests use."""

    def __init__(self, *details):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(_PRELOADED)
        self._process = forks.Process(target=launch_forked, args=details)
        self._process.start()
        self.pid = self._process.pid
        self.kill = self._process.kill
        self.terminate = self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        await eventually(lambda: self.returncode is not None, seconds=None)
        return self.returncode


def _may_fork():
    """Only in a test: the benchmark measures a process's memory, and the install check its imports."""
    return "PYTEST_CURRENT_TEST" in os.environ and "forkserver" in multiprocessing.get_all_start_methods()


@asynccontextmanager
async def launched(
    discord, folder, *arguments, module="hearthkeeper", fresh=False, skips_time=False, **settings
):
    """A process in `folder`, killed at the end if it still runs. `settings` go in by the environment."""
    env = {
        key: value for key, value in os.environ.items() if not key.startswith(("HEARTHKEEPER_", "DISCORD_"))
    }
    env |= {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": settings.pop("token", TOKEN)}
    env |= {f"HEARTHKEEPER_{k.upper()}": str(v) for k, v in {"commands_per_minute": 0, **settings}.items()}
    if skips_time:
        env["STANDIN_SKIPS_TIME"] = "1"
    arguments = list(map(str, arguments))
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".log") as log:
        if _may_fork() and not fresh:
            process = ForkedProcess(discord.port, module, arguments, folder, env, log.name)
        else:
            command = [sys.executable, "-m", "tests.standin.launch", str(discord.port), module, *arguments]
            process = await asyncio.create_subprocess_exec(
                *command, cwd=folder, env=env, stdout=log, stderr=log
            )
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

    # Forks share a hash seed. A restart gets a new one, so that nothing stored can rest on a set's order.
    is_restart = discord.logins > 0
    async with launched(discord, folder, "run", fresh=is_restart, **settings) as process:
        await eventually(lambda: connected() or process.returncode is not None)
        assert process.returncode is None, process.output()
        yield process
    await eventually(lambda: not connected())


async def finished(discord, folder, *arguments, **settings):
    """The exit code and output of a `hearthkeeper` command."""
    async with launched(discord, folder, *arguments, **settings) as process:
        return await asyncio.wait_for(process.wait(), 60), process.output()


async def skip_time(process, folder, seconds):
    """Let time pass at once for the timers of a process that was launched with `skips_time`.

    discord.py reconnects after 60 s without a word from the gateway, so skip less than that at a time.
    """
    request = folder / SKIP_FILE
    request.write_text(str(seconds))
    os.kill(process.pid, signal.SIGUSR1)
    await eventually(lambda: not request.exists())
