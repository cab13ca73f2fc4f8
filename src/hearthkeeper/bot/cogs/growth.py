"""The commands that each game answers in its own way: /advance, /buy, /roll, /odds."""

import asyncio

from discord import Interaction
from discord.ext.commands import Cog

from ...files import File
from ..services import looking
from ..ui.chart import draw_chart
from ..ui.exchange import Exchange
from ..ui.replies import from_text
from . import suggest
from .base import request, serve, slash


class GrowthCommands(Cog):
    @slash(
        "Ask to raise a trait",
        bet="How many BP to stake; all, if left out",
        rating="The rating to reach, if not the next; or a power's level",
    )
    async def advance(
        self,
        interaction: Interaction,
        trait: str,
        bet: int | None = None,
        reason: str | None = None,
        character: str | None = None,
        category: str | None = None,
        favor: str | None = None,
        rating: int | None = None,
    ) -> None:
        await request(interaction)

    @slash("Ask to buy a trait with points, with no roll", price="Its price, where that varies")
    async def buy(
        self,
        interaction: Interaction,
        trait: str,
        price: int | None = None,
        character: str | None = None,
        category: str | None = None,
        reason: str | None = None,
    ) -> None:
        await request(interaction)

    @slash(
        "Roll in play",
        what=("A trait, a sum such as Wits + Brawl, a number, or dice", suggest.sums()),
        difficulty=("How hard it is", suggest.listed),
    )
    async def roll(
        self,
        interaction: Interaction,
        what: str,
        modifier: int | None = None,
        difficulty: str | None = None,
        character: str | None = None,
        reason: str | None = None,
    ) -> None:
        await request(interaction)

    @slash(
        "See the exact chances, in private",
        character=("Whose? Your active character, if left out", suggest.anyone),
        bet="A bet to single out",
    )
    async def odds(
        self,
        interaction: Interaction,
        trait: str | None = None,
        character: str | None = None,
        bet: int | None = None,
    ) -> None:
        async def work(exchange: Exchange) -> None:
            table, who = await exchange.read(looking.character, character)
            odds = await asyncio.to_thread(table.game.odds, table, who, trait, bet)
            chart = File("odds.png", await asyncio.to_thread(draw_chart, odds))
            await exchange.send(from_text(odds.text, private=True, files=[chart]))

        await serve(interaction, work)
