"""/campaign"""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext.commands import Cog

from ...engine import Refusal
from ...engine.play.typed import parse_id
from ...files.campaign_reader import require_sane_upload
from ..delivery.call import Call
from ..delivery.dispatcher import Answer
from ..services import archives, campaigns, forecasts, staff
from ..services.campaigns import Purpose
from ..services.results import Result
from ..services.staff import Gm
from ..ui import screens
from ..ui.plan import Post, Refuse
from ..ui.replies import Reply
from ..ui.results import answer_plan, follow_up_plan, plan_for
from ..ui.staff import gms_reply, leads_reply
from . import suggest
from .base import export_campaign, request, slash, submit
from .role_ties import tie_role, untie_role

Mentionable = discord.Member | discord.User | discord.Role
FIRST_GM = "Its GM, a member or a role; you, if left out"
_CLOSED_TO_ME = (
    "I can't post in that channel. "
    "Give me View Channel, Send Messages and Embed Links there, or choose another."
)


class _AnyTextChannel(app_commands.Transformer[discord.Client]):
    """Takes the channel as Discord sends it. discord.py's own looks in a cache with no archived threads."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.news_thread, kinds.private_thread, kinds.public_thread]

    async def transform(self, interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


def _gm(who: Mentionable) -> Gm:
    is_everyone_or_a_bot = who.is_default() if isinstance(who, discord.Role) else who.bot
    if is_everyone_or_a_bot:
        raise Refusal("A GM is a person or a role, not a bot or everyone. Name one of those.")
    return Gm(who.id, isinstance(who, discord.Role))


def _one_of(who: Mentionable | None, gone: str | None, what: str) -> int:
    if (who is None) == (gone is None):
        raise Refusal(f"Name one {what}: in `who`, or in `gone` if they are no longer on the server.")
    return who.id if who else parse_id(gone or "")


class CampaignCommands(Cog):
    campaign = app_commands.Group(name="campaign", description="Set up and run a campaign")
    gm = app_commands.Group(name="gm", description="Who the GMs are", parent=campaign)
    lead = app_commands.Group(name="lead", description="Who leads a campaign of many tables", parent=campaign)

    @slash(
        "Start a campaign in this channel",
        campaign,
        name="Its name",
        system=("The game it plays; custom for your own", suggest.systems),
        gm=FIRST_GM,
    )
    async def create(self, call: Call, name: str, system: str, gm: Mentionable | None = None) -> Answer:
        overview = await call.write(campaigns.create, name, system, _gm(gm) if gm else None)
        return screens.welcome_reply(overview, "begins")

    @slash("Post the table's panel, to pin: all of play by buttons", campaign)
    async def panel(self, call: Call) -> Answer:
        return screens.table_panel(await call.read(campaigns.name_here))

    @slash("Show the campaign's GMs, options and house rules", campaign, called="show")
    async def show_campaign(self, call: Call) -> Answer:
        return screens.campaign_reply(await call.read(campaigns.overview))

    @slash(
        "Play one of this server's campaigns in this channel too",
        campaign,
        name=("Which campaign", suggest.linkable),
        private="Keep whatever is asked here secret outside it",
    )
    async def link(self, call: Call, name: str, private: bool | None = None) -> Answer:
        news = "is played here now, in secret" if private else "is played here now"
        return screens.welcome_reply(await call.write(campaigns.link, name, private), news)

    @slash(
        "Free a channel; the campaign is kept",
        campaign,
        channel=("Another of its channels, even a deleted one; this one, if left out", suggest.linked),
    )
    async def unlink(self, call: Call, channel: str | None = None) -> Answer:
        return screens.unlinked_reply(
            await call.write(campaigns.unlink, parse_id(channel) if channel else None)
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
        call: Call,
        purpose: Purpose,
        channel: app_commands.Transform[int, _AnyTextChannel] = 0,
        private: bool = False,
    ) -> Answer:
        await call.read(campaigns.require_route, purpose, channel, private)
        what = "Cards" if purpose == "approvals" else "Results"
        test = Reply(f"{what} will come here", [f"Chosen by <@{call.caller.user_id}>."])
        if channel:
            await call.show([Post(channel, test, otherwise=[Refuse(_CLOSED_TO_ME)])])
        places = await call.write(campaigns.send_to, purpose, channel, private)
        return Reply(
            content=screens.places_line(places) or "Cards and results now stay where they are asked."
        )

    @slash("Make a member or a role a GM", gm, who="The new GM")
    async def add(self, call: Call, who: Mentionable) -> Answer:
        return gms_reply("A GM is added", await call.write(staff.add_gm, _gm(who)))

    @slash(
        "Take a member or a role off the GMs",
        gm,
        who="Who stops being a GM",
        gone=("Or one who has left, or a role that was deleted", suggest.gms),
    )
    async def remove(self, call: Call, who: Mentionable | None = None, gone: str | None = None) -> Answer:
        return gms_reply("A GM is removed", await call.write(staff.remove_gm, _one_of(who, gone, "GM")))

    @slash("Make a member or a role a lead, and a GM", lead, called="add", who="The new lead")
    async def add_lead(self, call: Call, who: Mentionable) -> Answer:
        return leads_reply("A lead is added", await call.write(staff.add_lead, _gm(who)))

    @slash(
        "Take a member or a role off the leads",
        lead,
        called="remove",
        who="Who stops being a lead",
        gone=("Or one who has left, or a role that was deleted", suggest.leads),
    )
    async def remove_lead(
        self, call: Call, who: Mentionable | None = None, gone: str | None = None
    ) -> Answer:
        return leads_reply(
            "A lead is removed", await call.write(staff.remove_lead, _one_of(who, gone, "lead"))
        )

    @slash(
        "Give a Discord role to each player with a character who meets a condition",
        campaign,
        role="A role that you could give by hand",
        condition="Such as level >= 5; leave out to untie the role",
    )
    async def role(self, call: Call, role: discord.Role, condition: str | None = None) -> Answer:
        return await (tie_role(call, role, condition) if condition else untie_role(call, role.id))

    @slash(
        "GM: change an option",
        campaign,
        called="set",
        option=("Which option", suggest.options),
        value=("Its new value", suggest.option_values),
    )
    async def set_option(self, call: Call, option: str, value: str) -> Answer:
        return await request(call)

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
        call: Call,
        category: str,
        needed: str,
        favor: str | None = None,
        kind: str | None = None,
    ) -> Answer:
        done = await submit(call)
        if not (isinstance(done, Result) and done.views.public):
            return plan_for(call.caller, done)
        effect = await call.read(forecasts.effect_of, done.views.public)
        return [*answer_plan(call.caller, done, effect), *follow_up_plan(call.caller, done, call.caller.here)]

    @slash("GM: get the whole campaign as one file", campaign)
    async def export(self, call: Call) -> Answer:
        return screens.export_reply(await export_campaign(call))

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
        call: Call,
        file: discord.Attachment,
        name: str | None = None,
        gm: Mentionable | None = None,
    ) -> Answer:
        await call.read(campaigns.require_founder)
        require_sane_upload(file.size)
        first_gm = _gm(gm) if gm else None
        async with call.services.turn_for_an_archive(call.caller):
            staged = await archives.stage_import(call.services, call.caller, await file.read())
        try:
            overview = await call.write(archives.bring_into_play, staged, name, first_gm)
        except Refusal:
            await archives.finish_deleting(call.services.database, staged.id)
            raise
        welcome = screens.welcome_reply(overview, "is imported")
        return replace(welcome, lines=[*welcome.lines, *staged.notes])

    @slash("Erase the campaign for good; hands over an export and asks first", campaign)
    async def delete(self, call: Call) -> Answer:
        return screens.delete_question(await export_campaign(call, to_delete=True))
