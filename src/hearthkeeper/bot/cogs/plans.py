"""Looking ahead, in private: /odds, /forecast and /plan."""

from discord import app_commands
from discord.ext.commands import Cog

from ...engine.mechanics.goals import plan_text
from ..services import forecasts, looking
from ..ui.flows import show
from ..ui.replies import from_text
from ..ui.responder import Responder
from . import suggest
from .base import look, show_odds, slash, submit

WHOSE = ("Whose? Your active character, if left out", suggest.readable)


class PlanCommands(Cog):
    plan = app_commands.Group(name="plan", description="Keep goals to grow toward")

    @slash(
        "See the exact chances, in private",
        trait="Which trait; all that could be raised, if left out",
        character=WHOSE,
        bet="A bet to single out",
        rating="The rating to reach, or a power's level",
    )
    async def odds(
        self,
        responder: Responder,
        trait: str | None = None,
        character: str | None = None,
        bet: int | None = None,
        category: str | None = None,
        favor: str | None = None,
        rating: int | None = None,
    ) -> None:
        await show_odds(
            responder, await responder.read(forecasts.odds, character, trait, bet, category, favor, rating)
        )

    @slash(
        "See how many sessions a rating may take, in private",
        rating="The rating to reach",
        pace="Points or ticks gained in a session; this table's own, if left out",
        character=WHOSE,
    )
    async def forecast(
        self,
        responder: Responder,
        trait: str,
        rating: int,
        pace: float | None = None,
        character: str | None = None,
    ) -> None:
        await show_odds(responder, await responder.read(forecasts.how_long, character, trait, rating, pace))

    @slash(
        "Set a goal; an award says when it comes within reach",
        plan,
        rating="The rating to reach; the next, if left out",
    )
    async def add(
        self,
        responder: Responder,
        trait: str,
        rating: int | None = None,
        character: str | None = None,
        category: str | None = None,
    ) -> None:
        await show(responder, await submit(responder, None, **responder.options), privately=True)

    @slash("Drop a goal", plan)
    async def remove(self, responder: Responder, trait: str, character: str | None = None) -> None:
        await show(responder, await submit(responder, None, **responder.options), privately=True)

    @slash("See a character's goals, and how near each is", plan, called="show", character=WHOSE)
    async def show_plan(self, responder: Responder, character: str | None = None) -> None:
        await look(
            responder, lambda tx: from_text(plan_text(*looking.character(tx, character)), private=True)
        )
