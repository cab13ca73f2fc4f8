"""The commands of Dwindle."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from ...engine.names import fold, matching
from ...engine.reports.suggestions import last_item
from ...engine.systems.dwindle.endeavors import endeavors_of
from ..services.keeper import Unit
from . import suggest
from .base import request, slash


def _endeavors(unit: Unit, typing: suggest.Typing) -> suggest.Suggestions:
    return suggest.among(
        typing,
        {e.name: e.who.name + (", paused" if e.paused else "") for e in endeavors_of(*unit.table.characters)},
    )


def _seats(unit: Unit, typing: suggest.Typing) -> suggest.Suggestions:
    done, rest = last_item(typing.typed, ", ")
    seated = {fold(name) for name in done.split(",")}
    return [
        (done + name, "")
        for name in matching(rest, (c.name for c in unit.table.party))
        if fold(name) not in seated
    ]


ENDEAVOR = ("Which endeavor", _endeavors)


class DwindleCommands(Cog):
    dwindle = app_commands.Group(name="dwindle", description="Dwindle: loot, setbacks and the team")
    endeavor = app_commands.Group(name="endeavor", description="Ventures that bring income", parent=dwindle)

    @slash("Dwindle: ask to roll for loot", dwindle, tier="The Tier of what is looted, 1 to 5")
    async def loot(
        self, interaction: Interaction, tier: int, character: str | None = None, reason: str | None = None
    ) -> None:
        await request(interaction)

    @slash(
        "Dwindle: ask to collect this session's income",
        dwindle,
        character="Whose? From a GM, the whole party if left out",
    )
    async def income(self, interaction: Interaction, character: str | None = None) -> None:
        await request(interaction)

    @slash("Dwindle: ask to turn loot into XP", dwindle, xp="How many XP; all you can, if left out")
    async def convert(
        self, interaction: Interaction, xp: int | None = None, character: str | None = None
    ) -> None:
        await request(interaction)

    @slash("Dwindle: ask to put XP in the team pool", dwindle, xp="How many XP")
    async def invest(self, interaction: Interaction, xp: int, character: str | None = None) -> None:
        await request(interaction)

    @slash(
        "Dwindle: spend loot; a player's payment waits for a GM",
        dwindle,
        amount="How much",
        to=("A character who receives it; leave out for an NPC", suggest.anyone),
    )
    async def pay(
        self,
        interaction: Interaction,
        amount: int,
        character: str | None = None,
        to: str | None = None,
        reason: str | None = None,
    ) -> None:
        await request(interaction)

    @slash(
        "Dwindle: record a setback rolled elsewhere",
        dwindle,
        narrator=("Who narrates; the next seat, if left out", suggest.anyone),
    )
    async def setback(
        self, interaction: Interaction, character: str | None = None, narrator: str | None = None
    ) -> None:
        await request(interaction)

    @slash(
        "Dwindle, GM: set who sits where",
        dwindle,
        order=("Characters from left to right, with commas", _seats),
    )
    async def seats(self, interaction: Interaction, order: str) -> None:
        await request(interaction)

    @slash(
        "Dwindle, GM: set the Tier of a group that has played before",
        dwindle,
        tier="1 to 5",
        pool="XP already in the team pool",
    )
    async def tier(self, interaction: Interaction, tier: int, pool: int | None = None) -> None:
        await request(interaction)

    @slash(
        "Dwindle, GM: give a character an endeavor",
        endeavor,
        name="Its name",
        overhead="Loot that it costs each session",
        tier="Its own Tier; the group's, if left out",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        overhead: int | None = None,
        tier: int | None = None,
    ) -> None:
        await request(interaction)

    @slash("Dwindle, GM: end an endeavor", endeavor, name=ENDEAVOR)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await request(interaction)

    @slash("Dwindle, GM: stop an endeavor's income and overhead for now", endeavor, name=ENDEAVOR)
    async def pause(self, interaction: Interaction, name: str) -> None:
        await request(interaction)

    @slash("Dwindle, GM: start a paused endeavor again", endeavor, name=ENDEAVOR)
    async def resume(self, interaction: Interaction, name: str) -> None:
        await request(interaction)
