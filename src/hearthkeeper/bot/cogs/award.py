"""/award, with a subcommand for each pool that some game lets a GM award."""

from collections.abc import Mapping

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from ...engine import Game
from .base import request, slash


def _declare(group: app_commands.Group, pool: str, label: str) -> None:
    @slash(
        f"GM: give {label}",
        group,
        called=pool,
        character="Who gets it, or party",
        amount="1, if left out; negative to correct",
    )
    async def award(
        interaction: Interaction, character: str, amount: int | None = None, reason: str | None = None
    ) -> None:
        await request(interaction, "award", pool=pool)


class AwardCommands(Cog):
    award = app_commands.Group(name="award", description="GM: give points")

    def __init__(self, games: Mapping[str, Game]) -> None:
        pools = {
            key: pool.label
            for game in games.values()
            for key, pool in game.book.pools.items()
            if pool.awarded
        }
        for pool, label in pools.items():
            _declare(self.award, pool, label)
