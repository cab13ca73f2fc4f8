"""The commands of Of Hearth & the Harrowing."""

from discord import app_commands
from discord.ext.commands import Cog

from ...ui.responder import Responder
from ..base import request, slash


class HearthCommands(Cog):
    phase = app_commands.Group(
        name="phase", description="GM: allow checks and lessons only between expeditions"
    )

    @slash(
        "Hearth: ask to check every tick",
        secret=True,
        character="Whose? From a GM, the whole party if left out",
    )
    async def hearth(self, responder: Responder, character: str | None = None) -> None:
        await request(responder)

    @slash("GM: the party is home, so checks, training and research are open", phase, called="hearth")
    async def come_home(self, responder: Responder) -> None:
        await request(responder, "phase", phase="hearth")

    @slash("GM: the party sets out, so checks, training and research must wait", phase)
    async def expedition(self, responder: Responder) -> None:
        await request(responder, "phase", phase="expedition")
