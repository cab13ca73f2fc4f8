"""What Discord can tell us of the host's set-up. No check connects to the gateway, so none uses a login.

Each check returns a line for `hearthkeeper doctor`, or raises SetupError. Run as a module, this checks the
day's logins alone: the systemd unit does that before each start.
"""

import asyncio
import logging
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

from ..engine.basics.words import count
from .run import discord_explained, invite_link
from .settings import Settings, SetupError, load_settings

CLOCK_TOLERANCE_SECONDS = 1
SERVERS_IN_A_PAGE = 200
SPARE_LOGINS = 100  # for shards that must log in again later in the day


@dataclass(frozen=True, slots=True)
class Answers:
    application: discord.AppInfo
    servers_joined: int  # counted up to SERVERS_IN_A_PAGE
    shards: int
    logins_left: int
    seconds_to_new_logins: float
    clock_errors: list[float]  # for each answer, the seconds by which our clock is surely ahead (or behind)


def clock_error(sent: float, date: float, received: float) -> float:
    """The least error that explains a Date header, so that a slow network never looks like a wrong clock.

    Discord wrote the header between `sent` and `received`, and rounded it down to a whole second.
    """
    if sent > date + 1:
        return sent - (date + 1)
    if received < date:
        return received - date
    return 0


def _watch_the_clock(errors: list[float]) -> aiohttp.TraceConfig:
    async def on_start(_: aiohttp.ClientSession, request: SimpleNamespace, __: object) -> None:
        request.sent = time.time()

    async def on_end(
        _: aiohttp.ClientSession, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        with suppress(KeyError, ValueError):
            date = parsedate_to_datetime(end.response.headers["Date"])
            errors.append(clock_error(request.sent, date.timestamp(), time.time()))

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(on_start)
    trace.on_request_end.append(on_end)
    return trace


async def ask_discord(settings: Settings) -> Answers:
    token = settings.token
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns of what the checks report
    clock_errors: list[float] = []
    async with discord.Client(
        intents=discord.Intents(guilds=True), http_trace=_watch_the_clock(clock_errors)
    ) as client:
        with discord_explained():
            await client.login(token)
            application = await client.application_info()
            servers = [s async for s in client.fetch_guilds(limit=SERVERS_IN_A_PAGE, with_counts=False)]
            advised_shards, _, logins = await client.http.get_bot_gateway()
    return Answers(
        application=application,
        servers_joined=len(servers),
        shards=settings.shard_count or advised_shards,
        logins_left=logins["remaining"],
        seconds_to_new_logins=logins["reset_after"] / 1000,
        clock_errors=clock_errors,
    )


def check_application(answers: Answers) -> str:
    application = answers.application
    if application.interactions_endpoint_url:
        raise SetupError(
            "The application has an Interactions Endpoint URL, so the bot gets no commands. "
            "Clear it on the Developer Portal."
        )
    if application.bot_require_code_grant:
        raise SetupError(
            "Requires OAuth2 Code Grant is on, so the invite link fails. "
            "Turn it off on the Developer Portal's Bot page."
        )
    if application.user_integration_config and not application.guild_integration_config:
        raise SetupError(
            "The application can't be added to a server. "
            "Tick Guild Install on the Developer Portal's Installation page."
        )
    return f"the token is {application.name}'s. Invite link: {invite_link(application.id)}"


def check_install_link(answers: Answers) -> str:
    """Discord's own link is behind the Add App button on the bot's profile."""
    application = answers.application
    install = application.install_params
    if config := application.guild_integration_config:
        install = config.oauth2_install_params or install
    if install is None or application.custom_install_url:
        return "Discord offers none of its own"
    if "bot" not in install.scopes:
        raise SetupError(
            "Discord's Add App button leaves out the bot scope, so the bot can't post in servers that use "
            "it. On the Developer Portal's Installation page, add bot to the scopes of Guild Install, or "
            "set Install Link to None."
        )
    return "Discord's own asks for the bot scope"


def check_servers(answers: Answers) -> str:
    """Discord lists the servers that the bot is a member of, but only counts those that added the app.

    The count includes servers that left the bot scope out. It is approximate, so a small gap proves nothing.
    """
    added = answers.application.approximate_guild_count
    joined = answers.servers_joined
    if joined >= SERVERS_IN_A_PAGE:
        return f"the bot is in {joined} servers or more"
    if added and not joined:
        raise SetupError(
            f"The app was added to {count(added, 'server')} without the bot scope, so it can't post or "
            f"update cards there. Add it again with {invite_link(answers.application.id)}"
        )
    if not joined:
        return "the bot is in no server yet. Open the invite link"
    if added > joined:
        return (
            f"the bot is in {count(joined, 'server')} of about {added} that added the app. Where it is "
            "missing from the member list, add it again with the invite link"
        )
    return f"the bot is in {count(joined, 'server')}"


def check_clock(answers: Answers) -> str:
    if not answers.clock_errors:
        return "not checked, since Discord's answers had no date"
    error = max(answers.clock_errors, key=abs)
    if abs(error) > CLOCK_TOLERANCE_SECONDS:
        direction = "ahead of" if error > 0 else "behind"
        raise SetupError(
            f"This machine's clock is at least {abs(error):.1f} s {direction} Discord's. "
            "Turn on time synchronisation; with systemd, run `timedatectl set-ntp true`."
        )
    return "it agrees with Discord's"


def check_logins(answers: Answers) -> str:
    """Each shard logs in at each start, and Discord resets the token of a bot that runs out of logins."""
    if answers.logins_left < answers.shards + SPARE_LOGINS:
        raise SetupError(
            f"Discord allows only {count(answers.logins_left, 'more login')} for the next "
            f"{answers.seconds_to_new_logins / 3600:.1f} hours, and resets the token if they run out. "
            "Find in the log why the bot keeps restarting, and start it after that time."
        )
    return f"{answers.logins_left} are left today, and a start uses {answers.shards}"


CHECKS = {
    "Discord": check_application,
    "Install link": check_install_link,
    "Servers": check_servers,
    "Clock": check_clock,
    "Logins": check_logins,
}


if __name__ == "__main__":
    try:
        check_logins(asyncio.run(ask_discord(load_settings(None))))
    except SetupError as fault:
        sys.exit(f"hearthkeeper: {fault}")
