"""Slash commands and clicks. Each parses, calls one use case and replies."""

from collections.abc import Mapping

from discord.ext.commands import Cog

from ...engine import Game
from . import clicks as clicks  # importing it registers the routes
from .award import AwardCommands
from .campaign import CampaignCommands
from .character import CharacterCommands
from .doctor_who import DoctorWhoCommands
from .dwindle import DwindleCommands
from .fast import FastCommands
from .growth import GrowthCommands
from .hearth import HearthCommands
from .router import Router
from .table import TableCommands


def all_cogs(games: Mapping[str, Game]) -> list[Cog]:
    return [
        CampaignCommands(games),
        CharacterCommands(),
        TableCommands(),
        GrowthCommands(),
        AwardCommands(games),
        HearthCommands(),
        DoctorWhoCommands(),
        DwindleCommands(),
        FastCommands(),
        Router(),
    ]
