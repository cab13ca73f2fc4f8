"""Discord's gateway and HTTP API, as far as the bot uses them, with the 3 s deadline and faults."""

import asyncio
import json
import time
from collections import deque
from email.utils import formatdate

from aiohttp import web

from . import payloads

TOKEN = "stand-in.bot.token"
DEADLINE = 3
EPHEMERAL = 64


def reply(body, status=200):
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def text_of(message):
    parts = [
        (e.get("title"), e.get("description"), e.get("footer", {}).get("text")) for e in message["embeds"]
    ]
    return "\n".join(filter(None, [message["content"], *(part for three in parts for part in three)]))


def _controls(parent):
    for child in parent.get("components", ()):
        yield child
        yield from _controls(child)


def button(message, label):
    return next(each["custom_id"] for each in _controls(message) if each.get("label") == label)


class Call:
    """One interaction, and all that the bot has answered to it."""

    def __init__(self, payload):
        self.payload = payload
        self.sent = None
        self.acknowledged = None  # seconds after sending
        self.deferred = False
        self.shown_at = 0
        self.original = payload.get("message")
        self.shown = []  # a copy of each message as posted or edited, without placeholders
        self.changed = asyncio.Event()

    def show(self, message):
        if message["content"] != "Done.":
            self.shown.append(dict(message))
            self.shown_at = time.perf_counter()
            self.changed.set()

    async def answer(self, count=1, seconds=20):
        async with asyncio.timeout(seconds):
            while len(self.shown) < count:
                self.changed.clear()
                await self.changed.wait()
        return self.shown[count - 1]

    async def text(self, count=1):
        return text_of(await self.answer(count))


class Discord:
    def __init__(self):
        self.calls = {}
        self.messages = {}
        self.commands = []
        self.syncs = 0
        self.refuses_commands = ""  # its reason
        self.gateways = []  # socket, shard id and shard count
        self.application = payloads.application()
        self.files = {}
        self.faults = deque()  # for the next requests that show something: "drop", "lose" or an error code
        self.posts = []  # the body of each request that reached a channel, repeats included
        self.nonces = {}  # the message that each one made
        self.rate_limit = 0  # seconds; while it is set, a channel post gets a global 429
        self.rate_limited = 0  # how many did
        self.host_clock_ahead = 0  # seconds; we set our own clock back, which comes to the same
        self.servers = []  # the ids of those that the bot is a member of
        self.logins = 0
        self.logins_left = 1000

    async def __aenter__(self):
        app = web.Application(middlewares=[self._dated, self._faulty], client_max_size=32 << 20)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/@me/guilds", self._servers),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_url),
                web.route("*", "/api/applications/{id}/commands", self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{id}/{token}", self._follow_up),
                web.route("*", "/api/webhooks/{id}/{token}/messages/@original", self._original),
                web.post("/api/channels/{channel}/messages", self._post),
                web.patch("/api/channels/{channel}/messages/{id}", self._edit),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def upload(self, filename, data):
        id = str(payloads.snowflake())
        self.files[id] = data
        url = f"http://127.0.0.1:{self.port}/files/{id}"
        return {"id": id, "filename": filename, "size": len(data), "url": url, "proxy_url": url}

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def deliver(self, call, gateway=None):
        guild = int(call.payload["guild_id"])
        own = (socket for socket, id, count in self.gateways if (guild >> 22) % count == id)
        socket = next(own) if gateway is None else self.gateways[gateway][0]
        self.calls[call.payload["token"]] = call
        call.sent = time.perf_counter()
        await socket.send_json({"op": 0, "s": 2, "t": "INTERACTION_CREATE", "d": call.payload})
        return call

    def _interaction(self, kind, guild, user, data, where=None):
        return payloads.interaction(kind, guild, user, data, self.host_clock_ahead, where)

    async def slash(self, guild, user, name, /, where=None, **options):
        data = payloads.command_data(name, options)
        return await self.deliver(Call(self._interaction(2, guild, user, data, where)))

    async def autocomplete(self, guild, user, name, option, typed):
        data = payloads.command_data(name, {option: typed}, focused=option)
        return await self.deliver(Call(self._interaction(4, guild, user, data)))

    async def click(self, guild, user, message, label, gateway=None):
        data = {"custom_id": button(message, label), "component_type": 2}
        payload = self._interaction(3, guild, user, data, message["channel_id"])
        return await self.deliver(Call({**payload, "message": self.messages[message["id"]]}), gateway)

    async def pick(self, guild, user, message, prompt, label):
        menu = next(each for each in _controls(message) if each.get("placeholder", "").startswith(prompt))
        values = [option["value"] for option in menu["options"] if option["label"] == label]
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
        payload = self._interaction(3, guild, user, data)
        return await self.deliver(Call({**payload, "message": self.messages[message["id"]]}))

    @web.middleware
    async def _dated(self, request, handler):
        response = await handler(request)
        response.headers["Date"] = formatdate(time.time() - self.host_clock_ahead, usegmt=True)
        return response

    @web.middleware
    async def _faulty(self, request, handler):
        fault = self.faults.popleft() if self.faults and request.method in ("POST", "PATCH") else None
        if isinstance(fault, int):
            return reply({"code": fault, "message": "injected"}, 403 if fault == 50001 else 404)
        response = await handler(request) if fault != "drop" else reply({})
        if fault:  # "lose" carries the request out, and loses only the answer
            request.transport.abort()
        return response

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        entry = None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                event = json.loads(frame.data) if frame.type is web.WSMsgType.TEXT else {"op": None}
                if event["op"] == 1:
                    await socket.send_json({"op": 11})
                elif event["op"] == 2:
                    self.logins += 1
                    shard = event["d"].get("shard", [0, 1])
                    ready = {"user": payloads.BOT, "guilds": [], "session_id": "s", "shard": shard}
                    ready |= {
                        "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                        "application": self.application,
                    }
                    await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
                    self.gateways.append(entry := (socket, *shard))
        finally:
            if entry:
                self.gateways.remove(entry)
        return socket

    async def _me(self, request):
        known = request.headers["Authorization"] == f"Bot {TOKEN}"
        return reply(payloads.BOT) if known else reply({"code": 0, "message": "401: Unauthorized"}, 401)

    async def _servers(self, request):
        return reply([{"id": str(id), "name": f"server{id}"} for id in self.servers])

    async def _application(self, request):
        return reply(self.application)

    async def _gateway_url(self, request):
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 7_200_000, "max_concurrency": 1}
        return reply(
            {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}
        )

    async def _commands(self, request):
        if request.method == "PUT" and self.refuses_commands:
            return reply({"code": 30032, "message": self.refuses_commands}, 400)
        if request.method == "PUT":
            self.syncs += 1
            added = {"id": "1", "application_id": "1", "description": ""}  # a message's menu sends none
            self.commands = [added | command for command in await request.json()]
        return reply(self.commands)

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    def _new_message(self, channel, body):
        message = payloads.message(channel, body)
        self.messages[message["id"]] = message
        return message

    def _change(self, message, body):
        message.update({**payloads.shown_part(body), "flags": message["flags"]})
        return message

    async def _callback(self, request):
        call = self.calls[request.match_info["token"]]
        body = await self._body(request)
        waited = time.perf_counter() - call.sent
        kind = body["type"]
        data = body.get("data") or {}
        if call.acknowledged is not None:
            return reply({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        if waited > DEADLINE:
            return reply({"code": 10062, "message": "Unknown interaction"}, 404)
        call.acknowledged = waited
        call.deferred = kind in (5, 6)
        answer = {"interaction": {"id": call.payload["id"], "type": call.payload["type"]}}
        if kind in (4, 5):
            call.original = self._new_message(call.payload["channel_id"], data)
            answer["interaction"]["response_message_id"] = call.original["id"]
        if kind in (4, 7):
            call.show(self._change(call.original, data))
            answer["resource"] = {"type": kind, "message": call.original}
        if kind in (8, 9):
            call.show({"content": "", "embeds": [], **data})
        return reply(answer)

    async def _follow_up(self, request):
        call = self.calls[request.match_info["token"]]
        if call.acknowledged is None:
            return reply({"code": 10015, "message": "Unknown Webhook"}, 404)
        call.show(message := self._new_message(call.payload["channel_id"], await self._body(request)))
        return reply(message)

    async def _original(self, request):
        call = self.calls[request.match_info["token"]]
        if request.method == "DELETE":
            del self.messages[call.original["id"]]
            return web.Response(status=204)
        call.show(self._change(call.original, await self._body(request)))
        return reply(call.original)

    async def _post(self, request):
        body = await self._body(request)
        if self.rate_limit:
            self.rate_limited += 1
            limit = {"message": "You are being rate limited.", "retry_after": self.rate_limit, "global": True}
            return reply(limit, 429)
        self.posts.append(body)
        nonce = body.get("nonce")
        if len(str(nonce)) > 25:
            return reply({"code": 50035, "message": "Invalid Form Body: the nonce is too long"}, 400)
        if body.get("enforce_nonce") and nonce in self.nonces:
            return reply(self.nonces[nonce])
        message = self._new_message(request.match_info["channel"], body)
        if nonce is not None:
            self.nonces[nonce] = message
        return reply(message)

    async def _edit(self, request):
        return reply(self._change(self.messages[request.match_info["id"]], await self._body(request)))
