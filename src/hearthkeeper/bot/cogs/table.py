"""Sessions, and looking at the table: /session, /sheet, /party, /pending, /history, /undo, /help."""

from typing import cast

from discord import Interaction, app_commands
from discord.ext.commands import Bot, Cog

from ..services import deciding, history, looking, sessions
from ..services.keeper import Unit
from ..ui import flows, screens
from ..ui.cards import entry_reply, pending_reply
from ..ui.exchange import Exchange
from ..ui.help import help_for
from ..ui.history import history_reply, undo_reply
from ..ui.replies import Reply, from_text
from . import suggest
from .base import look, serve, slash


class TableCommands(Cog):
    session = app_commands.Group(name="session", description="Start and end game sessions")

    @slash("GM: start a session, which lifts waits and limits", session, title="A title for the recap")
    async def start(self, interaction: Interaction, title: str | None = None) -> None:
        async def work(exchange: Exchange) -> None:
            recap, result = await exchange.write(sessions.start, title)
            if recap:
                await flows.post_recap(exchange, recap)
            await flows.show(exchange, result)

        await serve(interaction, work)

    @slash("GM: end the session and post its recap", session)
    async def end(self, interaction: Interaction) -> None:
        async def work(exchange: Exchange) -> None:
            recap, cards = await exchange.write(sessions.end)
            await flows.post_recap(exchange, recap)
            for opened in cards:
                await flows.post_card(exchange, opened)

        await serve(interaction, work)

    @slash("Show a session's recap", session, number="Which session; the latest, if left out")
    async def recap(self, interaction: Interaction, number: int | None = None) -> None:
        await look(interaction, lambda unit: flows.recap_reply(sessions.recap(unit, number)))

    @slash("Show a character sheet", character=("Whose? Your active character, if left out", suggest.anyone))
    async def sheet(self, interaction: Interaction, character: str | None = None) -> None:
        await look(interaction, lambda unit: screens.sheet_reply(*looking.character(unit, character)))

    @slash("Show everyone's points, and who must wait")
    async def party(self, interaction: Interaction) -> None:
        await look(interaction, lambda unit: screens.party_reply(unit.table))

    @slash("List the open requests; a GM can decide them here")
    async def pending(self, interaction: Interaction) -> None:
        await look(interaction, lambda unit: pending_reply(deciding.pending(unit)))

    @slash(
        "Read the ledger, newest first",
        called="history",
        character=("Only this character", suggest.anyone),
        trait=("Only this trait", suggest.any_trait),
        session="Only this session",
        entry="Show one entry in full, by its number",
    )
    async def ledger(
        self,
        interaction: Interaction,
        character: str | None = None,
        trait: str | None = None,
        session: int | None = None,
        entry: int | None = None,
    ) -> None:
        def build(unit: Unit) -> Reply:
            if entry is None:
                return history_reply(history.search(unit, character, trait, session))
            found, undone_by = history.entry(unit, entry)
            return entry_reply(found, undone_by=undone_by)

        await look(interaction, build)

    @slash(
        "GM: reverse an entry; shows what will change and asks first",
        entry="Its number in /history; the latest change, if left out",
    )
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        await look(interaction, lambda unit: undo_reply(history.offer_undo(unit, entry)))

    @slash("How to play", topic=("What about", suggest.help_topics))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        tree = cast(Bot, interaction.client).tree
        commands = {
            c.qualified_name: c.description
            for c in tree.walk_commands()
            if isinstance(c, app_commands.Command)
        }
        await look(
            interaction,
            lambda unit: from_text(
                help_for(topic, looking.maybe_table(unit), unit.games, commands), private=True
            ),
        )
