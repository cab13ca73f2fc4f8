"""How a request and a result look."""

import re
from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from ...engine import Entry
from ..services.deciding import DENIED, Decision
from ..storage.cards import Card
from .markdown import body, escape, escaped, mentions, quoted
from .replies import Button, Menu, Reply, Tone

_ODDS = re.compile(r"(?<=· )([<>]?[0-9]{1,3}(?:\.[0-9])?%)")
_CLOSED = {"denied": "Denied", "withdrawn": "Withdrawn", "lapsed": "Closed"}
LOCK = "🔒"


def who_did(entry: Entry) -> str:
    verb = "denied" if entry.kind == DENIED else "approved"
    if entry.approved_by is None:
        return f"By <@{entry.by}>"
    if entry.approved_by == entry.by:
        return f"Asked and {verb} by <@{entry.by}>"
    return f"Asked by <@{entry.by}>, {verb} by <@{entry.approved_by}>"


def entry_reply(
    entry: Entry, next_step: str = "", undone_by: int | None = None, secret: bool = False
) -> Reply:
    hint = [f"Next: {escape(next_step)}"] if next_step else []
    undone = [f"↩ **Undone by #{undone_by}.** This no longer counts."] if undone_by else []
    is_new = entry.kind == "character create" and entry.owners and not undone_by
    return Reply(
        entry.text.title,
        [*undone, *quoted(entry.reason), *body(entry.text)],
        hint,
        byline=f"{f'{LOCK} Secret · ' * secret}{who_did(entry)} · #{entry.id}",
        tone=Tone.CLOSED if undone_by or entry.kind == DENIED else Tone.RESULT,
        buttons=[Button("Fill in the sheet", f"fill:{entry.owners[0]}")] if is_new else [],
        source=f"entry:{entry.id}",
    )


def with_odds_in_bold(line: str) -> str:
    return _ODDS.sub(r"**\1**", line, 1)


def card_reply(card: Card, warning: str = "") -> Reply:
    request, asked = (
        card.request,
        f"{f'{LOCK} Secret · ' * (card.audience is not None)}Asked by <@{card.request.by}>",
    )
    if card.status != "open":
        return _closed(card, asked)
    question, seen = card.question, f"{card.id:x}:{card.fingerprint}"
    unanswered = question is not None and not question.answered
    buttons = (
        [] if unanswered else [Button(card.confirm or "Approve", f"approve:{seen}", ButtonStyle.success)]
    )
    if question and question.typed:
        buttons.append(Button("Type one", f"type:{seen}", ButtonStyle.primary))
    buttons.append(
        Button("Cancel", f"deny:{card.id:x}")
        if card.confirm
        else Button("Deny", f"deny:{card.id:x}", ButtonStyle.danger)
    )
    if request.can_be_withdrawn and not card.confirm:
        buttons.append(Button("Withdraw", f"withdraw:{card.id:x}"))
    chooser = f"<@{question.player}> or a GM" if question and question.player else "a GM"
    return Reply(
        card.text.title,
        [*quoted(request.reason), *map(with_odds_in_bold, body(card.text))],
        escaped([warning]) if warning else (),
        byline=""
        if card.confirm
        else f"{asked} · waiting for {f'{chooser} to choose' if unanswered else 'a GM'}",
        tone=Tone.OPEN,
        buttons=buttons,
        menus=[Menu(question.prompt, f"answer:{seen}", question.menu)] if question else (),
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


def kept_back(card: Card) -> Reply:
    """In place of a card that has come to hold a secret, for those who may not see it."""
    state = (
        "It waits for a GM in `/pending`."
        if card.status == "open"
        else "It has been decided. A GM can `/reveal` it."
    )
    return Reply(f"{LOCK} This request is now secret", [state], tone=Tone.CLOSED)


def decision_reply(decision: Decision, allowed: bool = True) -> Reply:
    if not allowed:
        return kept_back(decision.card)
    if result := decision.result:
        secret = not result.public and result.entry.audience is not None
        return entry_reply(result.entry, result.next_step, decision.undone_by, secret)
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
