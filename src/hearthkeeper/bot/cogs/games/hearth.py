"""The commands of Of Hearth & the Harrowing."""

from discord import Interaction
from discord.ext.commands import Cog

from . import suggest
from .base import request, slash

BASE = "For a trait that I don't know: where it starts, such as 15 or POW*2"


class HearthCommands(Cog):
    @slash("Hearth: ask to check every tick", character="Whose? From a GM, the whole party if left out")
    async def hearth(self, interaction: Interaction, character: str | None = None) -> None:
        await request(interaction)

    @slash("Hearth: tick a trait for a success rolled elsewhere", remove="Take the tick off instead")
    async def tick(
        self, interaction: Interaction, trait: str, character: str | None = None, remove: bool | None = None
    ) -> None:
        await request(interaction)

    @slash(
        "Hearth: ask to train under a teacher, for 1d6",
        teacher=("A character, or an NPC's name", suggest.anyone),
        base=BASE,
    )
    async def train(
        self,
        interaction: Interaction,
        trait: str,
        teacher: str,
        character: str | None = None,
        category: str | None = None,
        base: str | None = None,
    ) -> None:
        await request(interaction)

    @slash("Hearth: ask to study alone, for 1d4", base=BASE)
    async def research(
        self,
        interaction: Interaction,
        trait: str,
        character: str | None = None,
        category: str | None = None,
        base: str | None = None,
    ) -> None:
        await request(interaction)
