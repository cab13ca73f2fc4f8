"""`python -m tests.standin.launch PORT MODULE [ARGS]` points discord.py at the stand-in, then runs it."""

import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    port = int(sys.argv.pop(1))
    module = sys.argv.pop(1)
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    runpy.run_module(module, run_name="__main__")
