"""/campaign"""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext.commands import Cog

from ...engine import Refusal
from ...engine.play.typed import parse_id
from ...files.campaign_reader import require_sane_upload
from ..services import archives, campaigns, forecasts
from ..services.campaigns import Gm, Purpose
from ..services.results import Result
from ..services.transaction import Transaction
from ..storage.campaigns import Gms
from ..ui import screens
from ..ui.flows import show
from ..ui.replies import Reply, Tone
from ..ui.responder import Responder
from . import suggest
from .base import change, look, request, slash, submit

Mentionable = discord.Member | discord.User | discord.Role
FIRST_GM = "Its GM, a member or a role; you, if left out"


def _gm(who: Mentionable) -> Gm:
    if who.is_default() if isinstance(who, discord.Role) else who.bot:
        raise Refusal("A GM is a person or a role, not a bot or everyone. Name one of those.")
    return Gm(who.id, isinstance(who, discord.Role))


def _gm_reply(title: str, gms: Gms) -> Reply:
    return Reply(title, [screens.gm_line(gms)], tone=Tone.RESULT)


class CampaignCommands(Cog):
    campaign = app_commands.Group(name="campaign", description="Set up and run a campaign")
    gm = app_commands.Group(name="gm", description="Who the GMs are", parent=campaign)

    @slash(
        "Start a campaign in this channel",
        campaign,
        name="Its name",
        system=("The game it plays; custom for your own", suggest.systems),
        gm=FIRST_GM,
    )
    async def create(
        self, responder: Responder, name: str, system: str, gm: Mentionable | None = None
    ) -> None:
        first = _gm(gm) if gm else None
        await change(
            responder, lambda tx: screens.welcome_reply(campaigns.create(tx, name, system, first), "begins")
        )

    @slash("Show the campaign's GMs, options and house rules", campaign, called="show")
    async def show_campaign(self, responder: Responder) -> None:
        await look(responder, lambda tx: screens.campaign_reply(campaigns.overview(tx)))

    @slash(
        "Play one of this server's campaigns in this channel too",
        campaign,
        name=("Which campaign", suggest.linkable),
        private="Keep whatever is asked here secret outside it",
    )
    async def link(self, responder: Responder, name: str, private: bool | None = None) -> None:
        news = "is played here now" + ", in secret" * bool(private)
        await change(responder, lambda tx: screens.welcome_reply(campaigns.link(tx, name, private), news))

    @slash(
        "Free a channel; the campaign is kept",
        campaign,
        channel=("Another of its channels, even a deleted one; this one, if left out", suggest.linked),
    )
    async def unlink(self, responder: Responder, channel: str | None = None) -> None:
        await change(
            responder,
            lambda tx: screens.unlinked_reply(campaigns.unlink(tx, parse_id(channel) if channel else None)),
        )

    @slash(
        "GM: send cards, or a copy of each result, to another channel",
        campaign,
        purpose="Cards for approval, or the log of results",
        channel="Where; nowhere else, if left out",
        private="Only GMs can read that approvals channel, so secrets may go there",
    )
    async def channel(
        self,
        responder: Responder,
        purpose: Purpose,
        channel: discord.TextChannel | discord.Thread | None = None,
        private: bool = False,
    ) -> None:
        await responder.read(campaigns.require_route, purpose, channel.id if channel else 0, private)
        what = "Cards" if purpose == "approvals" else "Results"
        if channel and not await responder.post(
            channel.id, Reply(f"{what} will come here", [f"Chosen by <@{responder.caller.user_id}>."])
        ):
            raise Refusal(
                "I can't post in that channel. "
                "Give me View Channel, Send Messages and Embed Links there, or choose another."
            )

        def choose(tx: Transaction) -> Reply:
            places = campaigns.send_to(tx, purpose, channel.id if channel else 0, private)
            return Reply(
                content=screens.places_line(places) or "Cards and results now stay where they are asked."
            )

        await change(responder, choose)

    @slash("Make a member or a role a GM", gm, who="The new GM")
    async def add(self, responder: Responder, who: Mentionable) -> None:
        await change(responder, lambda tx: _gm_reply("A GM is added", campaigns.add_gm(tx, _gm(who))))

    @slash(
        "Take a member or a role off the GMs",
        gm,
        who="Who stops being a GM",
        gone=("Or one who has left, or a role that was deleted", suggest.gms),
    )
    async def remove(
        self, responder: Responder, who: Mentionable | None = None, gone: str | None = None
    ) -> None:
        if (who is None) == (gone is None):
            raise Refusal("Name one GM: in `who`, or in `gone` if they are no longer on the server.")
        await change(
            responder,
            lambda tx: _gm_reply(
                "A GM is removed", campaigns.remove_gm(tx, who.id if who else parse_id(gone or ""))
            ),
        )

    @slash(
        "GM: change an option",
        campaign,
        called="set",
        option=("Which option", suggest.options),
        value=("Its new value", suggest.option_values),
    )
    async def set_option(self, responder: Responder, option: str, value: str) -> None:
        await request(responder)

    @slash(
        "GM: change a cost, or add a category of traits",
        campaign,
        category="The category to change, or a new one",
        needed="A formula such as new+1, current, new*2 or 4; or none, or default",
        favor="Change only the row for this favor",
        kind=("Which cost, where a category has several", suggest.cost_kinds),
    )
    async def cost(
        self,
        responder: Responder,
        category: str,
        needed: str,
        favor: str | None = None,
        kind: str | None = None,
    ) -> None:
        done = await submit(responder, None, **responder.options)
        if isinstance(done, Result) and (effect := await responder.read(forecasts.effect_of, done.entry.id)):
            done = replace(
                done,
                entry=replace(
                    done.entry, text=replace(done.entry.text, lines=(*done.entry.text.lines, effect))
                ),
            )
        await show(responder, done)

    @slash("GM: get the whole campaign as one file", campaign)
    async def export(self, responder: Responder) -> None:
        export = await archives.export(
            responder.services, responder.caller, responder.interaction.filesize_limit
        )
        await responder.send(screens.export_reply(export))

    @slash(
        "Bring an exported campaign into this channel",
        campaign,
        called="import",
        file="A file from /campaign export",
        name="A new name for it",
        gm=FIRST_GM,
    )
    async def import_campaign(
        self,
        responder: Responder,
        file: discord.Attachment,
        name: str | None = None,
        gm: Mentionable | None = None,
    ) -> None:
        await responder.read(campaigns.require_founder)
        require_sane_upload(file.size)
        async with responder.services.holding_a_file(responder.caller):
            overview = await archives.import_campaign(
                responder.services, responder.caller, await file.read(), name, _gm(gm) if gm else None
            )
        responder.saved = True
        responder.concerns(overview.campaign)
        await responder.send(screens.welcome_reply(overview, "is imported"))

    @slash("Erase the campaign for good; hands over an export and asks first", campaign)
    async def delete(self, responder: Responder) -> None:
        export = await archives.export(
            responder.services, responder.caller, responder.interaction.filesize_limit, to_delete=True
        )
        responder.concerns(export.campaign)
        await responder.send(screens.delete_prompt(export))
