"""/campaign"""

from collections.abc import Mapping

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from ...engine import Game, Refusal
from ...files.campaign_reader import require_sane_size
from ..services import archives, campaigns
from ..services.campaigns import Gm
from ..services.keeper import Unit
from ..storage.campaigns import Gms
from ..ui import screens
from ..ui.exchange import Exchange
from ..ui.replies import Reply, Tone
from . import suggest
from .base import change, look, request, serve, slash

Mentionable = discord.Member | discord.User | discord.Role


def _gm(who: Mentionable) -> Gm:
    if who.is_default() if isinstance(who, discord.Role) else who.bot:
        raise Refusal("A GM is a person or a role, not a bot or everyone. Name one of those.")
    return Gm(who.id, isinstance(who, discord.Role))


def _gm_reply(title: str, gms: Gms) -> Reply:
    return Reply(title, [screens.gm_line(gms)], tone=Tone.RESULT)


class CampaignCommands(Cog):
    campaign = app_commands.Group(name="campaign", description="Set up and run a campaign")
    gm = app_commands.Group(name="gm", description="Who the GMs are", parent=campaign)

    def __init__(self, games: Mapping[str, Game]) -> None:
        systems = [app_commands.Choice(name=game.book.name, value=key) for key, game in games.items()]
        app_commands.choices(system=systems)(self.create)

    @slash(
        "Start a campaign in this channel",
        campaign,
        name="Its name",
        system="The game it plays",
        gm="Its GM, a member or a role; you, if left out",
    )
    async def create(
        self, interaction: Interaction, name: str, system: str, gm: Mentionable | None = None
    ) -> None:
        def begin(unit: Unit) -> Reply:
            return screens.welcome_reply(
                campaigns.create(unit, name, system, _gm(gm) if gm else None), "begins"
            )

        await change(interaction, begin)

    @slash("Show the campaign's GMs, options and house rules", campaign)
    async def show(self, interaction: Interaction) -> None:
        await look(interaction, lambda unit: screens.campaign_reply(campaigns.overview(unit)))

    @slash(
        "Play one of this server's campaigns in this channel too",
        campaign,
        name=("Which campaign", suggest.linkable),
    )
    async def link(self, interaction: Interaction, name: str) -> None:
        await change(
            interaction, lambda unit: screens.welcome_reply(campaigns.link(unit, name), "is played here now")
        )

    @slash("Free this channel; the campaign is kept", campaign)
    async def unlink(self, interaction: Interaction) -> None:
        await change(interaction, lambda unit: screens.unlinked_reply(campaigns.unlink(unit)))

    @slash("Make a member or a role a GM", gm, who="The new GM")
    async def add(self, interaction: Interaction, who: Mentionable) -> None:
        await change(interaction, lambda unit: _gm_reply("A GM is added", campaigns.add_gm(unit, _gm(who))))

    @slash("Take a member or a role off the GMs", gm, who="Who stops being a GM")
    async def remove(self, interaction: Interaction, who: Mentionable) -> None:
        await change(
            interaction, lambda unit: _gm_reply("A GM is removed", campaigns.remove_gm(unit, Gm(who.id)))
        )

    @slash(
        "GM: change an option",
        campaign,
        called="set",
        option=("Which option", suggest.options),
        value=("Its new value", suggest.option_values),
    )
    async def set_option(self, interaction: Interaction, option: str, value: str) -> None:
        await request(interaction)

    @slash(
        "GM: change a cost, or add a category of traits",
        campaign,
        category="The category to change, or a new one",
        needed="A formula such as new+1, current, new*2 or 4; or default",
        favor="Change only the row for this favor",
        kind=("Which cost, where a category has several", suggest.cost_kinds),
    )
    async def cost(
        self,
        interaction: Interaction,
        category: str,
        needed: str,
        favor: str | None = None,
        kind: str | None = None,
    ) -> None:
        await request(interaction)

    @slash("GM: get the whole campaign as one file", campaign)
    async def export(self, interaction: Interaction) -> None:
        async def work(exchange: Exchange) -> None:
            export = await archives.export(exchange.keeper, exchange.caller, interaction.filesize_limit)
            await exchange.send(screens.export_reply(export))

        await serve(interaction, work)

    @slash(
        "Bring an exported campaign into this channel",
        campaign,
        called="import",
        file="A file from /campaign export",
        name="A new name for it",
        gm="Its GM, a member or a role; you, if left out",
    )
    async def bring(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        gm: Mentionable | None = None,
    ) -> None:
        async def work(exchange: Exchange) -> None:
            await exchange.read(campaigns.require_founder)
            require_sane_size(file.size)
            overview = await archives.bring(
                exchange.keeper, exchange.caller, await file.read(), name, _gm(gm) if gm else None
            )
            exchange.saved = True
            exchange.concerns(overview.campaign)
            await exchange.send(screens.welcome_reply(overview, "is imported"))

        await serve(interaction, work)

    @slash("Erase the campaign for good; asks first, and hands over an export", campaign)
    async def delete(self, interaction: Interaction) -> None:
        async def work(exchange: Exchange) -> None:
            export = await archives.export(
                exchange.keeper, exchange.caller, interaction.filesize_limit, to_delete=True
            )
            exchange.concerns(export.campaign)
            await exchange.send(screens.delete_prompt(export))

        await serve(interaction, work)
