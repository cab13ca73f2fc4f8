"""/character"""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from ...files.grids import require_small
from ...files.sheet_reader import read_sheets
from ...files.sheet_writer import Format, write_sheets
from ..services import looking
from ..ui import screens
from ..ui.exchange import Exchange
from . import suggest
from .base import request, serve, slash, submit

TRAITS = "Like: Brawl 2, Melee* 3; merit: Allies 2 (a star is favored)"
PLAYER = "GM only: who plays it"


class CharacterCommands(Cog):
    group = app_commands.Group(name="character", description="Make and look after characters")

    @slash("Make a character", group, name="The character's name", player=PLAYER, traits=TRAITS)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        player: discord.Member | None = None,
        traits: str | None = None,
    ) -> None:
        await request(interaction)

    @slash(
        "Set one trait; a player's change waits for a GM",
        group,
        called="set",
        rating="Its new rating",
        favor="Whether it is favored",
    )
    async def set_trait(
        self,
        interaction: Interaction,
        trait: str,
        rating: int,
        character: str | None = None,
        category: str | None = None,
        favor: str | None = None,
    ) -> None:
        await request(interaction)

    @slash("Set several traits; a player's change waits for a GM", group, traits=TRAITS)
    async def edit(self, interaction: Interaction, traits: str, character: str | None = None) -> None:
        await request(interaction)

    @slash("Take a trait off a sheet; a player's change waits for a GM", group, called="remove-trait")
    async def remove_trait(self, interaction: Interaction, trait: str, character: str | None = None) -> None:
        await request(interaction)

    @slash("Choose your active character", group, character="Which one")
    async def use(self, interaction: Interaction, character: str) -> None:
        await request(interaction)

    @slash("Rename a character", group, name="The new name")
    async def rename(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        await request(interaction)

    @slash(
        "Leave a character out of the party for now, or bring them back", group, away="Switches, if left out"
    )
    async def away(
        self, interaction: Interaction, character: str | None = None, away: bool | None = None
    ) -> None:
        await request(interaction)

    @slash("Retire a character; the history is kept", group, retired="False brings a retired character back")
    async def retire(
        self, interaction: Interaction, character: str | None = None, retired: bool | None = None
    ) -> None:
        await request(interaction)

    @slash(
        "Hand a character to another player; a player's request waits for a GM",
        group,
        player="Who takes over",
    )
    async def transfer(
        self, interaction: Interaction, player: discord.Member, character: str | None = None
    ) -> None:
        await request(interaction, player_name=player.display_name)

    @slash(
        "Read a sheet or a whole party from a file",
        group,
        called="import",
        file="CSV, xlsx or Hearthkeeper's JSON",
        name="The character's name, if the file doesn't give it",
        player=PLAYER,
        category="For traits that I don't know: merit, or merit: Allies, Haven; skip: Age",
    )
    async def bring(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        player: discord.Member | None = None,
        category: str | None = None,
    ) -> None:
        async def work(exchange: Exchange) -> None:
            table = await exchange.read(looking.table)
            require_small(file.size)
            sheets, notes = await asyncio.to_thread(
                read_sheets, table, file.filename, await file.read(), name, category
            )
            await submit(exchange, None, sheets=sheets, notes=notes, player=player)

        await serve(interaction, work)

    @slash(
        "Get a sheet as a file",
        group,
        character=("Whose, or party; your active character, if left out", suggest.anyone),
        format="csv, if left out",
    )
    async def export(
        self, interaction: Interaction, character: str | None = None, format: Format = "csv"
    ) -> None:
        async def work(exchange: Exchange) -> None:
            table, people = await exchange.read(looking.character_or_party, character)
            await exchange.send(
                screens.sheet_file_reply(await asyncio.to_thread(write_sheets, table, people, format))
            )

        await serve(interaction, work)
