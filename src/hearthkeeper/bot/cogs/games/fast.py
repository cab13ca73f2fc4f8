"""The commands of Fast D10."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from ...engine.systems.fast_d10.checks import DIFFICULTIES
from ..services.keeper import Unit
from . import suggest
from .base import request, slash

VALUE = ("A number, or traits such as Wits + Stealth", suggest.sums())


def _difficulties(unit: Unit, typing: suggest.Typing) -> suggest.Suggestions:
    return suggest.among(typing, {name: str(number) for name, number in DIFFICULTIES.items()})


class FastCommands(Cog):
    fast = app_commands.Group(name="fast", description="Fast D10: one die, in any campaign")

    @slash(
        "Fast D10: roll against a difficulty",
        fast,
        value=VALUE,
        difficulty=("A number, or a name such as Fair", _difficulties),
    )
    async def check(
        self, interaction: Interaction, value: str, difficulty: str, character: str | None = None
    ) -> None:
        await request(interaction)

    @slash(
        "Fast D10: roll against someone",
        fast,
        value=VALUE,
        against=("Their value: a number, or traits on their sheet", suggest.sums("opponent")),
        opponent=("A character, or an NPC's name", suggest.anyone),
    )
    async def opposed(
        self,
        interaction: Interaction,
        value: str,
        against: str,
        character: str | None = None,
        opponent: str | None = None,
    ) -> None:
        await request(interaction)

    @slash(
        "Fast D10: attack, with dodge, soak and damage",
        fast,
        value=VALUE,
        damage="The weapon's damage rating",
        target=("A character, or an NPC's name", suggest.anyone),
        defense=("The target's Attribute; a character's Dexterity, if left out", suggest.sums("target")),
        dodge="An NPC's dodge; a character's player chooses on the card",
        stamina=("What the target soaks with; a character's Stamina, if left out", suggest.sums("target")),
        target_modifier="Added to the target's roll",
    )
    async def attack(
        self,
        interaction: Interaction,
        value: str,
        damage: int,
        character: str | None = None,
        target: str | None = None,
        defense: str | None = None,
        dodge: int | None = None,
        stamina: str | None = None,
        modifier: int | None = None,
        target_modifier: int | None = None,
    ) -> None:
        await request(interaction)

    @slash(
        "Fast D10, GM: start a round, which refills the Dodge Pools",
        fast,
        character="Someone with neither Dodge nor Athletics, to give a pool",
        pool="Their Dodge Pool from now on",
    )
    async def round(
        self, interaction: Interaction, character: str | None = None, pool: int | None = None
    ) -> None:
        await request(interaction, character=None, target=character)
