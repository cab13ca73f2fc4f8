"""Showing what became of a card, wherever it was pressed and wherever it was posted."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ...engine.basics.words import count
from ..services import deciding
from ..services.deciding import Decision
from .cards import decision_reply, pinging
from .flows import follow_up, join_recap, may_show, note_result, rendered
from .markdown import clip, escape
from .replies import Reply, Tone, notice
from .responder import Responder

LATE = timedelta(minutes=2)


def _title(decision: Decision, most: int = 120) -> str:
    card = decision.card
    words = (
        decision.result.entry.text.title
        if decision.result
        else decision_reply(replace(decision, card=replace(card, text=replace(card.text, sections=())))).title
    )
    return escape(clip(words, most))


def _to_ping(responder: Responder, decision: Decision, always: bool = False) -> list[int]:
    card = decision.card
    waited = datetime.fromisoformat(responder.caller.at) - datetime.fromisoformat(card.asked_at)
    return (
        [card.request.by]
        if (always or waited >= LATE) and card.request.by != responder.caller.user_id
        else []
    )


async def _update_posted(responder: Responder, decision: Decision, reply: Reply) -> bool:
    """Bring the card's own message up to date. Returns whether it now shows this."""
    card, clicked = decision.card, responder.interaction.message
    if clicked and not clicked.flags.ephemeral and card.message_id in (None, clicked.id):
        return decision.open_here
    allowed = may_show(decision.campaign, card, decision.audience, card.channel_id)
    shown = reply if allowed else decision_reply(decision, False)
    return (
        bool(
            card.channel_id
            and card.message_id
            and await responder.edit_elsewhere(card.channel_id, card.message_id, shown)
        )
        and allowed
    )


async def _announce(responder: Responder, decision: Decision, reply: Reply, in_digest: bool) -> bool:
    """Tell the table of a closed card. Returns whether a digest should still point to it."""
    card, shown, posted = decision.card, await _update_posted(responder, decision, reply), None
    home = card.asked_in or card.channel_id or responder.here
    routed, allowed = (
        card.channel_id not in (None, home),
        may_show(decision.campaign, card, decision.audience, home),
    )
    asker, echo = (
        _to_ping(responder, decision, routed),
        not shown or routed or (responder.from_private_message and decision.result and not in_digest),
    )
    if allowed and echo and card.status != "withdrawn":
        said = pinging(reply, asker)
        posted = await (responder.send(said) if home == responder.here else responder.post(home, said))
    elif allowed and asker and not (in_digest and home == responder.here):
        said = pinging(
            Reply(),
            asker,
            words=f"{_title(decision, 300)} "
            + responder.link(home, card.message_id or getattr(responder.interaction.message, "id", None)),
        )
        await (responder.send(said) if home == responder.here else responder.post(home, said))
    if decision.result:
        if posted:
            note_result(responder, decision.result, home, posted)
        await follow_up(responder, decision.result)
    await join_recap(responder, decision.stale_recap)
    return allowed and shown and not posted and home == responder.here


async def _reply_for(decision: Decision) -> Reply:
    text = decision.result.entry.text if decision.result else decision.card.text
    return await rendered(text, lambda: decision_reply(decision))


async def show_decision(responder: Responder, decision: Decision) -> None:
    card, reply, private = decision.card, await _reply_for(decision), responder.from_private_message
    allowed = decision.for_caller if private else decision.open_here
    if private and decision.audience is None and decision.event == "closed" and card.status == "denied":
        await responder.update(
            Reply(content=_title(decision), buttons=reply.buttons)
        )  # the card itself says the rest
    else:
        await responder.update(reply if allowed else decision_reply(decision, False))
    if not allowed and decision.for_caller:
        await responder.send(replace(reply, private=True))
    if decision.event == "nothing":
        await responder.send(
            notice(f"That request is already settled: it was {card.status.replace('lapsed', 'closed')}.")
        )
    elif decision.event == "closed":
        await _announce(responder, decision, reply, in_digest=False)
    else:
        await _update_posted(responder, decision, reply)
        # Another click may have settled it meanwhile, and our edit must not bury that result.
        if (
            card.status == "open"
            and (latest := await responder.read(deciding.look, card.id)).card.status != "open"
        ):
            await responder.update(decision_reply(latest, latest.for_caller if private else latest.open_here))


def news_of(decisions: Sequence[Decision], refused: Sequence[str] = ()) -> str:
    """For the GM's own list: what was done, and by name what was not."""
    done = [d for d in decisions if d.event == "closed" and d.card.status != "lapsed"]
    groups = {
        "Left open, because the terms changed": [d for d in decisions if d.event == "changed"],
        "No longer possible": [d for d in decisions if d.event == "closed" and d.card.status == "lapsed"],
        "Already settled": [d for d in decisions if d.event == "nothing"],
        "In secret": [d for d in done if d.audience is not None and len(decisions) > 1],
    }
    most = min(120, 750 // max(1, sum(map(len, groups.values()))))
    head = (
        _title(done[0])
        if len(decisions) == len(done) == 1
        else f"{count(len(done), 'request')} {done[0].card.status if done else 'decided'}."
    )
    named = (
        f"{label}: {'; '.join(_title(d, most) for d in group)}" for label, group in groups.items() if group
    )
    return clip("\n".join([f"✓ {head}", *named, *map(escape, dict.fromkeys(refused))]), 1900)


async def announce_all(responder: Responder, decisions: Sequence[Decision]) -> None:
    """Each card becomes its result where it stands, and one message points to them all."""
    listed = []
    for decision in decisions:
        reply = await _reply_for(decision)
        if decision.event != "closed":
            await _update_posted(responder, decision, reply)
        elif await _announce(responder, decision, reply, in_digest=len(decisions) > 1) and len(decisions) > 1:
            listed.append(decision)
    if listed:
        lines = [
            f"[{_title(d, 90).replace('[', '(').replace(']', ')')}]("
            f"{responder.link(d.card.channel_id, d.card.message_id)})"
            for d in listed
        ]
        askers = list(dict.fromkeys(user for d in listed for user in _to_ping(responder, d)))
        digest = Reply(
            f"{count(len(listed), 'request')} decided",
            lines,
            byline=f"By <@{responder.caller.user_id}>",
            tone=Tone.RESULT,
        )
        await responder.send(pinging(digest, askers))
