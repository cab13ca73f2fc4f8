"""`python -m tests.standin.launch PORT MODULE [ARGS]` points discord.py at the stand-in, then runs it."""

import asyncio
import os
import runpy
import signal
import sys
import time
from pathlib import Path

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

SKIP_FILE = "seconds-to-skip"


def allow_skipping_time():
    """On SIGUSR1, move the event loop's clock on by the seconds in SKIP_FILE, and delete that file."""
    skipped = 0

    def skip(*_):
        nonlocal skipped
        skipped += float(Path(SKIP_FILE).read_text())
        Path(SKIP_FILE).unlink()

    asyncio.BaseEventLoop.time = lambda loop: time.monotonic() + skipped
    signal.signal(signal.SIGUSR1, skip)


def launch(port, module, arguments):
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    if os.environ.get("STANDIN_SKIPS_TIME"):
        allow_skipping_time()
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")


def launch_forked(port, module, arguments, folder, environment, log):
    """Give a forked process what a new one would start with, and launch it."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    launch(port, module, arguments)


if __name__ == "__main__":
    launch(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
