"""`hearthkeeper demo`: a small page on loopback, in front of the real bot on a simulated Discord.

The page keeps nothing on the server: each request names its table and its person, so any number of tabs work.
"""

import asyncio
import secrets
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web

from .seat import Json, Seat
from .typing_in import Mistyped
from .world import PEOPLE, TABLES, World, demo_world

_PAGE = {"": "page.html", "page.css": "page.css", "page.js": "page.js"}
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
}
_KEPT_FORMS = 50


class DemoError(Exception):
    """The demo can't start, for a reason that one line explains."""


class Site:
    def __init__(self, world: World) -> None:
        self._world = world
        self._ready: set[str] = set()
        self._forms: dict[str, Any] = {}
        self._turn = asyncio.Lock()  # simcord does one thing at a time

    async def page(self, request: web.Request) -> web.Response:
        name = _PAGE[request.match_info["name"]]
        text = files(__package__).joinpath(name).read_text("utf-8")
        return web.Response(
            text=text,
            content_type=f"text/{name.rpartition('.')[2].replace('js', 'javascript')}",
            headers=_HEADERS,
        )

    async def tables(self, request: web.Request) -> web.Response:
        shown = {
            key: {part: table.get(part) for part in ("title", "try", "rules")}
            for key, table in TABLES.items()
        }
        return web.json_response({"tables": shown, "people": PEOPLE})

    def _seat(self, request: web.Request) -> Seat:
        table = request.match_info["table"]
        person = request.match_info["person"]
        if table not in TABLES or person not in PEOPLE:
            raise web.HTTPNotFound
        return Seat(self._world, table, person)

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        async with self._turn:
            with suppress(Mistyped):
                for file in self._seat(request).message(request.match_info["message"]).attachments:
                    if file.filename == name:
                        kind = "image/png" if name.endswith(".png") else "application/octet-stream"
                        return web.Response(body=await file.read(), content_type=kind)
        raise web.HTTPNotFound

    async def act(self, request: web.Request) -> web.Response:
        seat = self._seat(request)
        asked = await request.json()
        table = request.match_info["table"]
        async with self._turn:
            if table not in self._ready:
                self._ready.add(table)
                await self._world.set_up(table)
            if "suggest" in asked:
                return web.json_response(await seat.suggest(asked["suggest"]))
            try:
                answer = await self._do(seat, asked)
            except (Mistyped, simcord.SetupError) as fault:
                answer = {"fault": str(fault)}
            return web.json_response({**seat.view(), **answer})

    async def _do(self, seat: Seat, asked: Json) -> Json:
        if "send" in asked:
            result = await seat.send(asked["send"], asked.get("file"))
        elif "press" in asked:
            result = await seat.actor.click(seat.message(asked["message"]), custom_id=asked["press"])
        elif "pick" in asked:
            result = await seat.actor.select(
                seat.message(asked["message"]), asked["values"], custom_id=asked["pick"]
            )
        elif asked.get("form") in self._forms:
            result = await seat.actor.submit_modal(self._forms.pop(asked["form"]), asked["values"])
        else:
            return {}
        if not result.modal:
            return {}
        self._forms = dict([*self._forms.items(), (key := secrets.token_hex(8), result)][-_KEPT_FORMS:])
        return {"form": {"key": key, **result.modal}}


@asynccontextmanager
async def front_page(world: World, port: int = 0) -> AsyncIterator[str]:
    """Serve the page, and give its address. The secret in it keeps other web pages out."""
    site = Site(world)
    secret = secrets.token_urlsafe(12)
    app = web.Application(client_max_size=32 << 20)
    app.add_routes(
        [
            web.get(rf"/{secret}/{{name:(?:page\.css|page\.js)?}}", site.page),
            web.get(f"/{secret}/tables", site.tables),
            web.post(f"/{secret}/{{table}}/{{person}}", site.act),
            web.get(f"/{secret}/{{table}}/{{person}}/{{message}}/{{name}}", site.file),
        ]
    )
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


async def serve(port: int, open_browser: bool) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with demo_world() as world, front_page(world, port) as address:
        print(f"The demo is at {address}\nNothing in it is kept. Press Ctrl-C to stop.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stop.wait()
