"""The buttons, menus and forms of a card, and of the queue of cards.

All that a click needs is in its id, its message and the database, so each one outlives a restart. Verbs and
their arguments are a public interface: old messages keep sending them.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import discord

from ...engine import Refusal
from ...engine.basics import limits
from ..services import deciding, queue
from ..services.deciding import Decision
from ..services.queue import Queue
from ..services.transaction import Transaction
from ..ui.cards import decision_reply
from ..ui.decisions import announce_all, news_of, show_decision
from ..ui.forms import Field, form, submitted
from ..ui.queue import APPROVE_THESE, pending_reply, step_reply
from ..ui.replies import MENU_SIZE, Reply
from ..ui.responder import Responder
from .router import ID, NUMBER, SEEN, route

Verdict = tuple[int, str | None]  # a card, and the fingerprint to approve it on; None denies it


def values_of(responder: Responder) -> list[str]:
    return submitted(responder.interaction.data or {})


@route(f"approve:{ID}:{SEEN}")
async def approve(responder: Responder, card: str, seen: str) -> None:
    await show_decision(responder, await responder.write(deciding.approve, int(card, 16), seen))


@route(f"deny:{ID}")
async def deny(responder: Responder, card: str) -> None:
    await show_decision(responder, await responder.write(deciding.deny, int(card, 16)))


@route(f"withdraw:{ID}")
async def withdraw(responder: Responder, card: str) -> None:
    await show_decision(responder, await responder.write(deciding.withdraw, int(card, 16)))


@route(f"why:{ID}")
async def ask_why(responder: Responder, card: str) -> None:
    denied = await responder.read(deciding.denied_card, int(card, 16))
    box = Field("Reason, for all who saw the request", limits.REASON, denied.note or "")
    await responder.open_form(form("Why is it denied?", responder.context.campaign, f"because:{card}", [box]))


@route(f"because:{ID}")
async def explain(responder: Responder, card: str) -> None:
    await show_decision(
        responder, await responder.write(deciding.explain_denial, int(card, 16), values_of(responder)[0])
    )


@route(f"type:{ID}:{SEEN}")
async def ask_to_type(responder: Responder, card: str, seen: str) -> None:
    question = await responder.read(deciding.question_of, int(card, 16))
    box = Field(question.prompt, limits.NAME, required=True)
    await responder.open_form(form("Your choice", responder.context.campaign, f"answer:{card}:{seen}", [box]))


@route(f"answer:{ID}:{SEEN}")
async def answer(responder: Responder, card: str, seen: str) -> None:
    await show_decision(
        responder, await responder.write(deciding.answer, int(card, 16), seen, values_of(responder)[0])
    )


@route(f"pending:{NUMBER}")
async def turn_pending(responder: Responder, start: str) -> None:
    await responder.update(await responder.read(lambda tx: pending_reply(queue.pending(tx, int(start)))))


@route("open")
async def open_pending(responder: Responder) -> None:
    def build(tx: Transaction) -> Reply:
        found = deciding.look_afresh(tx, int(values_of(responder)[0], 16))
        return replace(decision_reply(found, found.for_caller), private=True)

    await responder.send(await responder.read(build))


async def _decide(
    responder: Responder, verdicts: Sequence[Verdict], render: Callable[[Queue, str], Reply], *page: int
) -> None:
    """Each card has a transaction of its own, so one that can't be decided holds up no other."""
    decisions: list[Decision] = []
    refused: list[str] = []
    await responder.read(Transaction.require_gm, "decide a request")
    try:
        for card, seen in verdicts:
            try:
                decisions.append(
                    await (
                        responder.write(deciding.approve, card, seen)
                        if seen
                        else responder.write(deciding.deny, card)
                    )
                )
            except Refusal as refusal:
                refused.append(str(refusal))
        await responder.update(
            await responder.read(lambda tx: render(queue.pending(tx, *page), news_of(decisions, refused)))
        )
    finally:
        await announce_all(responder, decisions)


def _verdicts(values: Sequence[str]) -> list[Verdict]:
    matches = (re.fullmatch(f"{ID}(?::{SEEN})?", value) for value in values[:MENU_SIZE])
    return [(int(found[1], 16), found[2]) for found in matches if found]


def _offered(responder: Responder, target: str) -> list[str]:
    """The values of one of the clicked message's menus, in the order listed."""
    rows = (
        row
        for row in getattr(responder.interaction.message, "components", ())
        if isinstance(row, discord.ActionRow)
    )
    menus = (item for row in rows for item in row.children if isinstance(item, discord.SelectMenu))
    return [
        option.value for menu in menus if menu.custom_id.endswith(f":{target}") for option in menu.options
    ]


@route(f"({APPROVE_THESE}|deny-these)")
async def decide_these(responder: Responder, target: str) -> None:
    listed = _offered(responder, target)
    chosen = sorted(values_of(responder), key=lambda value: listed.index(value) if value in listed else 0)
    await _decide(responder, _verdicts(chosen), pending_reply)


@route("approve-all")
async def approve_all(responder: Responder) -> None:
    await _decide(responder, _verdicts(_offered(responder, APPROVE_THESE)), pending_reply)


@route(f"step:{NUMBER}")
async def step(responder: Responder, place: str) -> None:
    await responder.update(await responder.read(lambda tx: step_reply(queue.pending(tx, int(place), 1))))


@route(f"step:{NUMBER}:(?:approve|deny):{ID}(?::{SEEN})?")
async def decide_and_step(responder: Responder, place: str, card: str, seen: str | None) -> None:
    await _decide(responder, [(int(card, 16), seen)], step_reply, int(place), 1)
