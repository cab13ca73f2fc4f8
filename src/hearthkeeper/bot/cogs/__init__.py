"""Slash commands and clicks. Each parses, calls a use case, and returns what to send."""

from collections.abc import Mapping

from discord.ext.commands import Cog

from ...engine import Game
from . import card_clicks as card_clicks  # importing these registers their routes
from . import clicks as clicks
from . import offer_clicks as offer_clicks
from . import panels as panels
from .award import AwardCommands
from .campaign import CampaignCommands
from .character import CharacterCommands
from .games import game_cogs
from .growth import GrowthCommands
from .plans import PlanCommands
from .router import Router
from .rules import RulesCommands
from .sessions import SessionCommands
from .table import TableCommands


def all_cogs(games: Mapping[str, Game]) -> list[Cog]:
    shared = (
        CampaignCommands,
        CharacterCommands,
        SessionCommands,
        TableCommands,
        GrowthCommands,
        PlanCommands,
        RulesCommands,
        Router,
    )
    return [*(cog() for cog in shared), AwardCommands(games), *game_cogs()]
