"""The commands that bear one game's words. A game that is only a file adds none."""

from discord.ext.commands import Cog

from .doctor_who import DoctorWhoCommands
from .dwindle import DwindleCommands
from .fast import FastCommands
from .hearth import HearthCommands


def game_cogs() -> list[Cog]:
    return [HearthCommands(), DoctorWhoCommands(), DwindleCommands(), FastCommands()]
