"""Sessions, and looking at the table: /session, /sheet, /party, /pending, /history, /undo, /help."""

from dataclasses import replace
from typing import cast

from discord import app_commands
from discord.ext.commands import Bot, Cog

from ...engine.help import help_for
from ..delivery.call import Call
from ..delivery.dispatcher import Answer
from ..services import forgetting, history, queue, recaps, revealing, sessions, undoing, viewing
from ..services.results import Offer
from ..ui import screens
from ..ui.corrections import reveal_question, undo_question
from ..ui.history import history_reply, in_full_reply
from ..ui.plan import Send
from ..ui.queue import pending_reply
from ..ui.replies import from_text
from ..ui.results import ONLY_YOU, plan_for, recap_reply, session_end_plan, session_start_plan
from . import suggest
from .base import reply_for_readers, slash


class TableCommands(Cog):
    session = app_commands.Group(name="session", description="Start and end game sessions")

    @slash("GM: start a session, which lifts waits and limits", session, title="A title for the recap")
    async def start(self, call: Call, title: str | None = None) -> Answer:
        return session_start_plan(call.caller, await call.write(sessions.start, title))

    @slash("GM: end the session and post its recap", session)
    async def end(self, call: Call) -> Answer:
        return session_end_plan(call.caller, await call.write(sessions.end))

    @slash("Show a session's recap", session, number="Which session; the latest, if left out")
    async def recap(self, call: Call, number: int | None = None) -> Answer:
        return recap_reply(await call.read(recaps.recap, number))

    @slash(
        "Show a character sheet", character=("Whose? Your active character, if left out", suggest.readable)
    )
    async def sheet(self, call: Call, character: str | None = None) -> Answer:
        return await reply_for_readers(call, screens.sheet_reply, viewing.sheet, character)

    @slash("Show everyone's points, and who must wait")
    async def party(self, call: Call) -> Answer:
        own, public = await call.read(viewing.for_both, viewing.party)
        plan = [Send(screens.party_reply(public))] if public else []
        if own != public:
            plan.append(Send(replace(screens.party_reply(own), private=True, content=ONLY_YOU)))
        return plan

    @slash("List the open requests; a GM can decide them here")
    async def pending(self, call: Call) -> Answer:
        return pending_reply(await call.read(queue.pending))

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
        call: Call,
        character: str | None = None,
        trait: str | None = None,
        session: int | None = None,
        entry: int | None = None,
    ) -> Answer:
        if entry is not None:
            return await reply_for_readers(call, in_full_reply, history.in_full, entry)
        return await reply_for_readers(call, history_reply, history.search, character, trait, session)

    @slash(
        "GM: reverse an entry; shows what will change and asks first",
        entry="Its number in /history; the latest change, if left out",
    )
    async def undo(self, call: Call, entry: int | None = None) -> Answer:
        return undo_question(await call.read(undoing.offer_undo, entry))

    @slash("Publish a secret; asks first if more would go out", entry="Its number in /history")
    async def reveal(self, call: Call, entry: int) -> Answer:
        done = await call.write(revealing.reveal, entry)
        return reveal_question(done) if isinstance(done, Offer) else plan_for(call.caller, done)

    @slash("Erase your id and name from this server's campaigns; asks first", called="forget-me")
    async def forget_me(self, call: Call) -> Answer:
        return screens.forget_question(await call.read(forgetting.traces))

    @slash("How to play", topic=("What about", suggest.help_topics))
    async def help(self, call: Call, topic: str | None = None) -> Answer:
        every = cast(Bot, call.client).tree.walk_commands()
        commands = {c.qualified_name: c.description for c in every if isinstance(c, app_commands.Command)}
        table = await call.read(viewing.table_if_any)
        return from_text(help_for(topic, table, call.services.games, commands), private=True)
