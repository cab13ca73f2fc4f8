"""`hearthkeeper demo`: a front page on loopback that opens one table at a time.

simcord serves a single channel at once, so choosing a table closes the one before. Campaigns keep
their state until the demo ends.
"""

import asyncio
import secrets
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from html import escape
from importlib.resources import files
from importlib.util import find_spec

from aiohttp import web

from .world import TABLES, World, demo_world


class DemoError(Exception):
    """The demo can't start, for a reason that one line explains."""


class FrontPage:
    def __init__(self, world: World) -> None:
        self._world = world
        self._ready: set[str] = set()
        self._open = AsyncExitStack()
        self._turn = asyncio.Lock()

    async def index(self, request: web.Request) -> web.Response:
        buttons = "\n".join(
            f'<form method="post" action="{key}"><button><b>{escape(table["title"])}</b>'
            f"<span>{escape(table['try'])}</span></button></form>"
            for key, table in TABLES.items()
        )
        page = (
            files(__package__).joinpath("front.html").read_text("utf-8").replace("<!-- tables -->", buttons)
        )
        return web.Response(text=page, content_type="text/html", headers={"Referrer-Policy": "no-referrer"})

    async def open_table(self, request: web.Request) -> web.Response:
        table, world = request.match_info["table"], self._world
        if table not in TABLES:
            raise web.HTTPNotFound
        async with self._turn:
            await self.close()
            if table not in self._ready:
                self._ready.add(table)
                await world.set_up(table)
            viewers = list(world.people.values())
            preview = world.env.preview(world.channels[table], viewers=viewers, layout="channel")
            await self._open.enter_async_context(preview)
        raise web.HTTPSeeOther(preview.url)

    async def close(self) -> None:
        await self._open.aclose()


@asynccontextmanager
async def front_page(world: World, port: int = 0) -> AsyncIterator[str]:
    """Serve the front page, and give its address. The secret in it keeps other web pages out."""
    front, secret, app = FrontPage(world), secrets.token_urlsafe(12), web.Application()
    app.add_routes([web.get(f"/{secret}/", front.index), web.post(f"/{secret}/{{table}}", front.open_table)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except (OSError, OverflowError):
            raise DemoError(f"Can't listen on port {port}. Choose another, or leave --port out.") from None
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/{secret}/"
    finally:
        await runner.cleanup()
        await front.close()


async def serve(port: int, open_browser: bool) -> None:
    if not all(map(find_spec, ("markdown_it", "linkify_it", "regex", "av"))):
        raise DemoError(
            "The browser demo needs the `demo` extra: pip install '.[demo]' in the checkout. "
            "`hearthkeeper demo --tour` works without it."
        )
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with demo_world() as world, front_page(world, port) as address:
        print(f"The demo is at {address}\nNothing in it is kept. Press Ctrl-C to stop.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stop.wait()
