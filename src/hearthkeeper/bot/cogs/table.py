"""Sessions, and looking at the table: /session, /sheet, /party, /pending, /history, /undo, /help."""

from dataclasses import replace
from typing import cast

from discord import app_commands
from discord.ext.commands import Bot, Cog

from ..services import corrections, forgetting, history, looking, queue, sessions
from ..services.transaction import Transaction
from ..ui import flows, screens
from ..ui.help import help_for
from ..ui.history import history_reply, undo_reply
from ..ui.queue import pending_reply
from ..ui.replies import Reply, from_text
from ..ui.responder import Responder
from . import suggest, views
from .base import look, slash


class TableCommands(Cog):
    session = app_commands.Group(name="session", description="Start and end game sessions")

    @slash("GM: start a session, which lifts waits and limits", session, title="A title for the recap")
    async def start(self, responder: Responder, title: str | None = None) -> None:
        await flows.show_session_start(responder, *await responder.write(sessions.start, title))

    @slash("GM: end the session and post its recap", session)
    async def end(self, responder: Responder) -> None:
        result = await responder.write(sessions.end)
        await flows.post_recap(responder, result.entry.session)
        await flows.follow_up(responder, replace(result, stale_recap=None))

    @slash("Show a session's recap", session, number="Which session; the latest, if left out")
    async def recap(self, responder: Responder, number: int | None = None) -> None:
        await responder.send(
            await responder.read(lambda tx: flows.recap_reply(sessions.open_recap(tx, number)))
        )

    @slash(
        "Show a character sheet", character=("Whose? Your active character, if left out", suggest.readable)
    )
    async def sheet(self, responder: Responder, character: str | None = None) -> None:
        await look(responder, lambda tx: views.sheet(tx, character))

    @slash("Show everyone's points, and who must wait")
    async def party(self, responder: Responder) -> None:
        def both(tx: Transaction) -> tuple[Reply, Reply]:
            own, tx.openly = views.party(tx), True
            return views.party(tx), own

        public, own = await responder.read(both)
        await responder.send(public)
        if own != public:
            await responder.send(replace(own, private=True, content="With what only you may see:"))

    @slash("List the open requests; a GM can decide them here")
    async def pending(self, responder: Responder) -> None:
        await look(responder, lambda tx: pending_reply(queue.pending(tx)))

    @slash(
        "Read the ledger, newest first",
        called="history",
        character=("Only this character", suggest.readable),
        trait=("Only this trait, or these points", suggest.any_trait),
        session="Only this session",
        entry="Show one entry in full, by its number",
    )
    async def ledger(
        self,
        responder: Responder,
        character: str | None = None,
        trait: str | None = None,
        session: int | None = None,
        entry: int | None = None,
    ) -> None:
        await look(
            responder,
            lambda tx: (
                history_reply(history.search(tx, character, trait, session))
                if entry is None
                else views.entry(tx, entry)
            ),
        )

    @slash(
        "GM: reverse an entry; shows what will change and asks first",
        entry="Its number in /history; the latest change, if left out",
    )
    async def undo(self, responder: Responder, entry: int | None = None) -> None:
        await look(responder, lambda tx: undo_reply(corrections.offer_undo(tx, entry)))

    @slash("Publish a secret, with the secrets that it rests on", entry="Its number in /history")
    async def reveal(self, responder: Responder, entry: int) -> None:
        await flows.show(responder, await responder.write(corrections.reveal, entry))

    @slash("Erase your id and name from this server's campaigns; asks first", called="forget-me")
    async def forget_me(self, responder: Responder) -> None:
        await look(responder, lambda tx: screens.forget_prompt(forgetting.traces(tx)))

    @slash("How to play", topic=("What about", suggest.help_topics))
    async def help(self, responder: Responder, topic: str | None = None) -> None:
        every = cast(Bot, responder.client).tree.walk_commands()
        commands = {c.qualified_name: c.description for c in every if isinstance(c, app_commands.Command)}
        await look(
            responder,
            lambda tx: from_text(help_for(topic, looking.table_if_any(tx), tx.games, commands), private=True),
        )
