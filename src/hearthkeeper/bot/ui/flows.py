"""Showing what a use case did: the main message, then whatever follows from it."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from ...engine import Refusal
from ..services import asking, deciding, sessions
from ..services.deciding import Decision
from ..services.keeper import Unit
from ..services.results import Opened, Result
from ..services.sessions import Recap
from ..storage.campaigns import PostedRecap
from ..storage.cards import Card
from ..storage.database import Unavailable
from .cards import card_reply, decision_reply, entry_reply, pinging
from .exchange import Exchange
from .markdown import clip, escape
from .replies import Reply, from_text, notice

log = logging.getLogger(__name__)
LATE = timedelta(minutes=2)


async def show(exchange: Exchange, outcome: Result | Opened) -> None:
    if isinstance(outcome, Opened):
        await post_card(exchange, outcome)
    else:
        await exchange.send(entry_reply(outcome.entry, outcome.next_step))
        await _follow_up(exchange, outcome)


def _link(exchange: Exchange, channel_id: int | None, message_id: int | None) -> str:
    return f"https://discord.com/channels/{exchange.caller.guild_id}/{channel_id}/{message_id}"


async def post_card(exchange: Exchange, opened: Opened) -> None:
    card, channel = opened.card, exchange.interaction.channel_id or 0
    if opened.repeated and card.message_id:
        where = f"That request is already open: {_link(exchange, card.channel_id, card.message_id)}"
        await exchange.send(replace(card_reply(card), private=True, content=where))
        return
    chooser = [card.question.player] if card.question and card.question.player else []
    users = [id for id in dict.fromkeys([*chooser, *opened.gms.members]) if id != exchange.caller.user_id]
    if message := await exchange.send(pinging(card_reply(card), users, opened.gms.roles)):
        await _remember(exchange, lambda unit: asking.note_message(unit, card.id, channel, message))


async def _remember(exchange: Exchange, note: Callable[[Unit], None]) -> None:
    """Store where a message went. Losing that costs only a link or a later edit, so it fails quietly."""
    try:
        await exchange.write(note)
    except (Unavailable, Refusal) as error:
        log.warning("Could not note a message's id: %s", error)


async def _follow_up(exchange: Exchange, result: Result) -> None:
    if news := [line for topic, line in result.entry.highlights if topic == "news"]:
        await exchange.send(Reply(content="\n".join(f"🎉 **{escape(line)}**" for line in news[:10])))
    for opened in result.opened:
        await post_card(exchange, opened)
    for card in result.closed:
        await _update_card(exchange, card, card_reply(card))
    await _join_recap(exchange, result.stale_recap)


async def _update_card(exchange: Exchange, card: Card, reply: Reply) -> None:
    clicked = exchange.interaction.message
    if card.channel_id and card.message_id and not (clicked and clicked.id == card.message_id):
        await exchange.edit_elsewhere(card.channel_id, card.message_id, reply)


async def show_decision(exchange: Exchange, decision: Decision) -> None:
    card, reply, clicked = decision.card, decision_reply(decision), exchange.interaction.message
    await exchange.update(reply)
    if decision.event == "nothing":
        await exchange.send(
            notice(f"That request is already settled: it was {card.status.replace('lapsed', 'closed')}.")
        )
        return
    await _update_card(exchange, card, reply)
    if card.status == "open":
        # Another click may have settled it meanwhile, and our edit must not bury that result.
        latest = await exchange.read(deciding.look, card.id)
        if latest.card.status != "open":
            await exchange.update(decision_reply(latest))
        return
    waited = datetime.fromisoformat(exchange.caller.at) - datetime.fromisoformat(card.asked_at)
    asker = [card.request.by] if waited >= LATE and card.request.by != exchange.caller.user_id else []
    if clicked and clicked.flags.ephemeral:  # decided in /pending, but results are public
        await exchange.send(pinging(reply, asker))
    elif clicked and asker:
        link = _link(exchange, clicked.channel.id, clicked.id)
        await exchange.send(pinging(Reply(), asker, words=f"{escape(clip(reply.title, 300))} {link}"))
    if decision.result:
        await _follow_up(exchange, decision.result)
    await _join_recap(exchange, decision.stale_recap)


def recap_reply(recap: Recap) -> Reply:
    return from_text(recap.text, source=f"recap:{recap.session}")


async def post_recap(exchange: Exchange, recap: Recap) -> None:
    if message := await exchange.send(recap_reply(recap)):
        posted = PostedRecap(recap.session, exchange.interaction.channel_id or 0, message)
        await _remember(exchange, lambda unit: sessions.note_recap(unit, posted))


async def _join_recap(exchange: Exchange, posted: PostedRecap | None) -> None:
    if posted:
        recap = await exchange.read(sessions.recap, posted.session)
        await exchange.edit_elsewhere(posted.channel_id, posted.message_id, recap_reply(recap))
