"""How a request and a result look."""

import re
from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from ...engine import Entry
from ..services.deciding import Decision
from ..storage.cards import Card
from .markdown import body, clip, escape, escaped, mentions, quoted
from .replies import Button, Menu, Reply, Tone

_ODDS = re.compile(r"(?<=· )([<>]?[0-9]+(?:\.[0-9])?%)")
_CLOSED = {"denied": "Denied", "withdrawn": "Withdrawn", "lapsed": "Closed"}


def who_did(entry: Entry) -> str:
    if entry.approved_by is None:
        return f"By <@{entry.by}>"
    if entry.approved_by == entry.by:
        return f"Asked and approved by <@{entry.by}>"
    return f"Asked by <@{entry.by}>, approved by <@{entry.approved_by}>"


def entry_reply(entry: Entry, next_step: str = "", undone_by: int | None = None) -> Reply:
    hint = [f"Next: {escape(next_step)}"] if next_step else []
    undone = [f"↩ **Undone by #{undone_by}.** This no longer counts."] if undone_by else []
    return Reply(
        entry.text.title,
        [*undone, *quoted(entry.reason), *body(entry.text)],
        hint,
        byline=f"{who_did(entry)} · #{entry.id}",
        tone=Tone.CLOSED if undone_by else Tone.RESULT,
        buttons=[Button("Fill in the sheet", f"fill:{entry.owners[0]}")]
        if entry.kind == "character create" and entry.owners
        else [],
        source=f"entry:{entry.id}",
    )


def card_reply(card: Card) -> Reply:
    request, asked = card.request, f"Asked by <@{card.request.by}>"
    if card.status != "open":
        return _closed(card, asked)
    question, seen = card.question, f"{card.id:x}:{card.fingerprint}"
    unanswered = question is not None and not question.answered
    buttons = [] if unanswered else [Button("Approve", f"approve:{seen}", ButtonStyle.success)]
    if question and question.typed:
        buttons.append(Button("Type one", f"type:{seen}", ButtonStyle.primary))
    buttons.append(Button("Deny", f"deny:{card.id:x}", ButtonStyle.danger))
    if request.can_be_withdrawn:
        buttons.append(Button("Withdraw", f"withdraw:{card.id:x}"))
    chooser = f"<@{question.player}> or a GM" if question and question.player else "a GM"
    return Reply(
        card.text.title,
        [*quoted(request.reason), *(_ODDS.sub(r"**\1**", line, 1) for line in body(card.text))],
        byline=f"{asked} · waiting for {f'{chooser} to choose' if unanswered else 'a GM'}",
        tone=Tone.OPEN,
        buttons=buttons,
        menu=Menu(question.prompt, f"answer:{seen}", question.menu) if question else None,
        source=f"card:{card.id:x}",
    )


def _closed(card: Card, asked: str) -> Reply:
    word = _CLOSED.get(card.status, "Approved")
    if card.status == "lapsed":
        lines = escaped((card.note or "").split("\n"))
    else:
        lines = [f"{word} by <@{card.decided_by}>{':' if card.note else '.'}", *quoted(card.note or "")]
    reason_button = [Button("Change the reason" if card.note else "Add a reason", f"why:{card.id:x}")]
    return Reply(
        f"{word}: {card.text.title}",
        [*quoted(card.request.reason), *lines],
        byline=f"{asked} · no dice were rolled, and nothing changed",
        tone=Tone.CLOSED,
        buttons=reason_button if card.status == "denied" else [],
    )


def decision_reply(decision: Decision) -> Reply:
    if decision.entry:
        return entry_reply(
            decision.entry, decision.result.next_step if decision.result else "", decision.undone_by
        )
    reply = card_reply(decision.card)
    if decision.event == "changed":
        warning = (
            "⚠ **The terms changed** since this was shown, so nothing was rolled. Check them and press again."
        )
        return replace(reply, lines=[warning, *reply.lines])
    return reply


def pinging(reply: Reply, users: Sequence[int], roles: Sequence[int] = (), words: str = "") -> Reply:
    return replace(
        reply, content=f"{mentions(users, roles)} {words}".strip(), ping_users=users, ping_roles=roles
    )


def pending_reply(cards: Sequence[Card], start: int = 0) -> Reply:
    if len(cards) == 1:
        return replace(card_reply(cards[0]), private=True, content="One request is open.")
    if not cards:
        return Reply(content="No requests are waiting.", private=True)
    size = 10
    start = min(max(start, 0), (len(cards) - 1) // size * size)
    shown = list(enumerate(cards, 1))[start : start + size]
    turns = [
        Button("Previous", f"pending:{start - size}", disabled=start == 0),
        Button("Next", f"pending:{start + size}", disabled=start + size >= len(cards)),
    ]
    return Reply(
        f"{len(cards)} open requests",
        [f"**{n}.** {escape(clip(card.text.title, 130))} · <@{card.request.by}>" for n, card in shown],
        tone=Tone.OPEN,
        private=True,
        menu=Menu("Open one to decide it", "open", [(f"{c.id:x}", f"{n}. {c.text.title}") for n, c in shown]),
        buttons=turns if len(cards) > size else [],
    )
