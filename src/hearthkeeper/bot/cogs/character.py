"""/character"""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from ...files.sheet_reader import read_sheets, require_small
from ...files.sheet_writer import Format, write_sheets
from ..services import looking
from ..ui import screens
from ..ui.flows import show
from ..ui.responder import Responder
from . import suggest
from .base import request, slash, submit

TRAITS = "Like: Strength 2, Lore* 3; a category, a colon, then any new ones (a star is favored)"
PLAYER = "GM only: who plays it"


class CharacterCommands(Cog):
    group = app_commands.Group(name="character", description="Make and look after characters")

    @slash("Make a character", group, secret=True, name="The character's name", player=PLAYER, traits=TRAITS)
    async def create(
        self, responder: Responder, name: str, player: discord.Member | None = None, traits: str | None = None
    ) -> None:
        await request(responder)

    @slash(
        "Set one trait; a player's change waits for a GM",
        group,
        called="set",
        secret=True,
        rating="Its new rating",
        favor="Whether it is favored",
    )
    async def set_trait(
        self,
        responder: Responder,
        trait: str,
        rating: int,
        character: str | None = None,
        category: str | None = None,
        favor: str | None = None,
        reason: str | None = None,
    ) -> None:
        await request(responder)

    @slash("Set several traits; a player's change waits for a GM", group, secret=True, traits=TRAITS)
    async def edit(
        self, responder: Responder, traits: str, character: str | None = None, reason: str | None = None
    ) -> None:
        await request(responder)

    @slash(
        "Take a trait off a sheet; a player's change waits for a GM",
        group,
        called="remove-trait",
        secret=True,
    )
    async def remove_trait(
        self, responder: Responder, trait: str, character: str | None = None, reason: str | None = None
    ) -> None:
        await request(responder)

    @slash(
        "Keep a line of text on the sheet",
        group,
        secret=True,
        name=("What it is, such as Clan or Occupation", suggest.notes),
        text="The text; leave out to remove the note",
    )
    async def note(
        self, responder: Responder, name: str, text: str | None = None, character: str | None = None
    ) -> None:
        await request(responder)

    @slash("Choose your active character", group, character="Which one")
    async def use(self, responder: Responder, character: str) -> None:
        await request(responder)

    @slash("Rename a character", group, name="The new name")
    async def rename(self, responder: Responder, name: str, character: str | None = None) -> None:
        await request(responder)

    @slash(
        "Leave a character out of the party for now, or bring them back", group, away="Switches, if left out"
    )
    async def away(
        self, responder: Responder, character: str | None = None, away: bool | None = None
    ) -> None:
        await request(responder)

    @slash("GM: put any character in the party, or out of it", group, member="Whether they are in the party")
    async def party(self, responder: Responder, member: bool, character: str | None = None) -> None:
        await request(responder)

    @slash("GM: lift one character's wait or limit for this session", group, secret=True)
    async def refresh(
        self, responder: Responder, character: str | None = None, reason: str | None = None
    ) -> None:
        await request(responder)

    @slash("Retire a character; the history is kept", group, retired="False brings a retired character back")
    async def retire(
        self, responder: Responder, character: str | None = None, retired: bool | None = None
    ) -> None:
        await request(responder)

    @slash(
        "Hand a character to another player; a player's request waits for a GM",
        group,
        player="Who takes over",
    )
    async def transfer(
        self, responder: Responder, player: discord.Member, character: str | None = None
    ) -> None:
        await request(responder, player_name=player.display_name)

    @slash(
        "Read a sheet or a whole party from a file",
        group,
        called="import",
        secret=True,
        file="CSV, xlsx, or the JSON that your character tool exports",
        name="The character's name, if the file doesn't give it",
        player=PLAYER,
        category="For traits that I don't know: one category, or a list like skill: Sail, Haggle; skip: Age",
    )
    async def import_sheets(
        self,
        responder: Responder,
        file: discord.Attachment,
        name: str | None = None,
        player: discord.Member | None = None,
        category: str | None = None,
    ) -> None:
        table, services, caller = await responder.read(looking.table), responder.services, responder.caller
        require_small(file.size)
        async with services.holding_a_file(caller):
            sheets, notes = await services.slowly(
                caller, read_sheets, table, file.filename, await file.read(), name, category
            )
            done = await submit(
                responder,
                None,
                sheets=sheets,
                notes=notes,
                player=player,
                secret=responder.options.get("secret"),
            )
        await show(responder, done)

    @slash(
        "Get a sheet as a file",
        group,
        character=("Whose, or party, or all; your active character, if left out", suggest.readable),
        format="csv, if left out",
    )
    async def export(
        self, responder: Responder, character: str | None = None, format: Format = "csv"
    ) -> None:
        table, people, left_out = await responder.read(looking.to_export, character)
        file = await responder.services.slowly(responder.caller, write_sheets, table, people, format)
        await responder.send(screens.sheet_file_reply(file, left_out))
