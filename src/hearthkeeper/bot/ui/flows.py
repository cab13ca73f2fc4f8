"""Showing what a use case did: the main message, then whatever follows from it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from ...engine import Refusal, Text
from ..services import sessions
from ..services.results import RESTS_ON_A_SECRET, Opened, Result
from ..services.sessions import Recap
from ..storage.campaigns import Campaign, PostedRecap
from ..storage.cards import Audience, Card
from ..storage.database import Unavailable
from .cards import card_reply, entry_reply, kept_back, pinging
from .markdown import clip, escape, mentions
from .replies import Reply, from_text, notice
from .speaker import Speaker

log = logging.getLogger(__name__)

_LONG = 300  # lines
ONLY_GMS = "This reads something that only the GMs may see, so it has gone to them alone."


async def rendered(text: Text, render: Callable[[], Reply]) -> Reply:
    """A very long text is made into a reply off the event loop."""
    is_long = (
        sum(len(section.lines) + len("".join(section.lines[:9])) // 100 for section in text.sections) > _LONG
    )
    return await asyncio.to_thread(render) if is_long else render()


async def show(speaker: Speaker, outcome: Result | Opened, privately: bool = False) -> None:
    if isinstance(outcome, Opened):
        return await post_card(speaker, outcome)
    entry, secret = outcome.entry, not outcome.public and outcome.entry.audience is not None
    reply = await rendered(entry.text, lambda: entry_reply(entry, outcome.next_step, secret=secret))
    if outcome.open_here and not privately:
        if message := await speaker.send(reply):
            note_result(speaker, outcome, speaker.here, message)
    elif outcome.for_caller:
        await speaker.send(replace(reply, private=True, content=escape(outcome.aside)))
    else:
        await speaker.send(notice(ONLY_GMS))
    if not privately:
        await follow_up(speaker, outcome)


def note_result(speaker: Speaker, result: Result, channel: int, message: int) -> None:
    if result.entry.changes:
        posts = speaker.services.posts
        posts.note(posts.results, result.campaign.id, result.entry.id, (channel, message))


def may_show(campaign: Campaign, card: Card, audience: Audience, channel: int | None) -> bool:
    """Whether what has that audience may be put in a channel that this card has to do with."""
    among_gms = channel == campaign.places.approvals and channel in campaign.places.private
    return (
        audience is None or among_gms or (channel == card.asked_in and f"p{card.request.place}" in audience)
    )


async def _hand_to_caller(speaker: Speaker, opened: Opened, words: str) -> None:
    if opened.for_caller:
        reply = await rendered(opened.card.text, lambda: card_reply(opened.card, opened.warning))
        await speaker.send(replace(reply, private=True, content=words))
    else:
        await speaker.send(notice(ONLY_GMS))


async def post_card(speaker: Speaker, opened: Opened) -> None:
    card, campaign, posts = opened.card, opened.campaign, speaker.services.posts
    if opened.repeated and card.message_id:
        return await _hand_to_caller(
            speaker, opened, f"That request is already open: {speaker.link(card.channel_id, card.message_id)}"
        )
    chooser = [card.question.player] if card.question and card.question.player else []
    gms = campaign.gms.members if opened.ping else ()
    users = [id for id in dict.fromkeys([*chooser, *gms]) if id != speaker.caller.user_id]
    reply = await rendered(card.text, lambda: card_reply(card, opened.warning))
    reply, approvals, fault = (
        pinging(reply, users, campaign.gms.roles if opened.ping else ()),
        campaign.places.approvals,
        "",
    )
    if (
        approvals not in (0, speaker.here)
        and not (chooser or card.confirm)
        and may_show(campaign, card, card.audience, approvals)
    ):
        if message := await speaker.post(approvals, reply):
            posts.note(posts.cards, campaign.id, card.id, (approvals, message))
            where = (
                "`/pending` has it" if approvals in campaign.places.private else "You can withdraw it there"
            )
            return await _hand_to_caller(
                speaker, opened, f"Sent to the GMs: {speaker.link(approvals, message)} · {where}."
            )
        fault = (
            f"⚠ GMs: I can't post in <#{approvals}>, so this card stays here. "
            "`/campaign channel` changes that."
        )
    if not opened.open_here:
        unasked = not (card.request.secret or card.request.place or card.confirm) and campaign.veil.secrets
        words = (
            ""
            if card.confirm
            else (
                f"{escape(RESTS_ON_A_SECRET) if unasked else 'This is not shown to the table.'} "
                "The GMs find it in `/pending`."
            )
        )
        await _hand_to_caller(speaker, opened, f"{words}\n{fault}".strip())
    elif message := await speaker.send(replace(reply, content=f"{reply.content} {fault}".strip())):
        posts.note(posts.cards, campaign.id, card.id, (speaker.here, message))


async def follow_up(speaker: Speaker, result: Result) -> None:
    campaign, log_channel = result.campaign, result.campaign.places.log
    if result.open_here and (news := [line for topic, line in result.entry.highlights if topic == "news"]):
        await speaker.send(
            Reply(content="\n".join(f"🎉 **{escape(clip(line, 150))}**" for line in news[:10]))
        )
    if result.public and log_channel not in (0, speaker.here):
        copy = await rendered(result.entry.text, lambda: entry_reply(result.entry))
        if not await speaker.post(log_channel, replace(copy, buttons=())):
            await _tell_gms(
                speaker,
                campaign,
                f"I can't post in <#{log_channel}>, so #{result.entry.id} is not in the log.",
            )
    for opened in result.opened:
        await post_card(speaker, opened)
    for card in result.closed:
        if card.channel_id and card.message_id:
            shown = (
                card_reply(card)
                if may_show(campaign, card, card.audience, card.channel_id)
                else kept_back(card)
            )
            await speaker.edit_elsewhere(card.channel_id, card.message_id, shown)
    await join_recap(speaker, result.stale_recap)


async def _tell_gms(speaker: Speaker, campaign: Campaign, fault: str) -> None:
    """In private to a GM who is here. Otherwise it is said in the channel, and pings nobody."""
    words = (
        f"⚠ {mentions(campaign.gms.members, campaign.gms.roles)} {fault} `/campaign channel` changes that."
    )
    await speaker.send(
        Reply(
            content=words,
            private=bool(speaker.caller.interaction_id) and speaker.caller.is_among(campaign.gms),
        )
    )


def recap_reply(recap: Recap) -> Reply:
    return from_text(recap.text, source=f"recap:{recap.session}")


async def post_recap(speaker: Speaker, session: int) -> None:
    reply = await speaker.read(lambda tx: recap_reply(sessions.open_recap(tx, session)))
    if message := await speaker.send(reply):
        try:  # losing this costs only a later edit
            await speaker.write(sessions.note_recap, PostedRecap(session, speaker.here, message))
        except (Unavailable, Refusal) as error:
            log.warning("Could not note a recap's id: %s", error)


async def join_recap(speaker: Speaker, posted: PostedRecap | None) -> None:
    if posted:
        elsewhere = posted.channel_id != speaker.here
        reply = await speaker.read(lambda tx: recap_reply(sessions.open_recap(tx, posted.session, elsewhere)))
        await speaker.edit_elsewhere(posted.channel_id, posted.message_id, reply)


async def show_session_start(speaker: Speaker, left_open: int | None, result: Result) -> None:
    if left_open:
        await post_recap(speaker, left_open)
    await show(speaker, result)
