"""The commands of Doctor Who."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import Cog

from ....engine import Table
from ....engine.basics.names import fold, matching
from ....engine.reports.suggestions import last_item
from ....engine.secrecy.reader import Reader
from ....engine.systems.doctor_who.bad_traits import on_offer
from ...delivery.call import Call
from ...delivery.dispatcher import Answer
from .. import suggest
from ..base import request, slash
from ..completion import Suggestions, Typing


def _bad_traits(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    done, rest = last_item(typing.typed, ", ")
    names = matching(rest, on_offer(table, suggest.sheet_of(table, reader, typing)))
    return [(done + name, "") for name in names if fold(name) not in fold(done)]


class DoctorWhoCommands(Cog):
    growth = app_commands.Group(name="growth", description="Doctor Who: earn points to grow with")

    @slash(
        "Doctor Who: ask for the growth roll after an adventure",
        growth,
        secret=True,
        scale="How great the adventure was",
        character="Whose? From a GM, the whole party if left out",
        fantastic="Fantastic results, if not those counted from play rolls",
        disastrous="Disastrous results, if not those counted from play rolls",
    )
    async def adventure(
        self,
        call: Call,
        scale: Literal["epic", "heroic", "lark"],
        character: str | None = None,
        fantastic: int | None = None,
        disastrous: int | None = None,
        modifier: int | None = None,
    ) -> Answer:
        return await request(call)

    @slash(
        "Doctor Who: ask to live some years, with a roll for each",
        growth,
        secret=True,
        years="How many, up to 100",
        focus=("One trait to work at: easier, but the points go to it alone", suggest.traits),
    )
    async def years(
        self,
        call: Call,
        years: int,
        focus: str | None = None,
        character: str | None = None,
        category: str | None = None,
    ) -> Answer:
        return await request(call)

    @slash(
        "Doctor Who: ask to trade Story Points for Character and Skill Points",
        growth,
        secret=True,
        points="Story Points to give up for good",
        bad_traits=("One for each point at most, like: Clumsy, Obsession major", _bad_traits),
    )
    async def swap(
        self,
        call: Call,
        points: int,
        bad_traits: str | None = None,
        character: str | None = None,
    ) -> Answer:
        return await request(call)
