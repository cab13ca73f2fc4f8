"""How a request and a result look."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...engine import Entry
from ...engine.play.card import Card
from ...engine.play.choosing import is_answer
from ...engine.state.ledger import DENIED
from .markdown import body, escape, escaped, mentions, quoted
from .next_steps import buttons_after
from .offers import offer_buttons
from .replies import Button, Menu, Pick, Reply, Tone

_ODDS = re.compile(r"(?<=· )([<>]?[0-9]{1,3}(?:\.[0-9])?%)")
CLOSED_AS = {"denied": "Denied", "withdrawn": "Withdrawn", "lapsed": "Closed", "approved": "Approved"}
LOCK = "🔒"


def lock_on(seen: Entry | Card) -> str:
    """What goes before its title in a list."""
    if seen.is_secret:
        return f"{LOCK} "
    return f"{LOCK} In part: " if seen.as_known else ""


def _byline(seen: Entry | Card, *parts: str) -> str:
    if seen.is_secret:
        return " · ".join([f"{LOCK} Secret", *parts])
    if seen.as_known:
        return " · ".join([f"{LOCK} With secrets that the table is not shown", *parts])
    return " · ".join(parts)


def who_did(entry: Entry) -> str:
    verb = "denied" if entry.kind == DENIED else "approved"
    if entry.approved_by is None:
        return f"By <@{entry.by}>"
    if entry.approved_by == entry.by:
        return f"Asked and {verb} by <@{entry.by}>"
    return f"Asked by <@{entry.by}>, {verb} by <@{entry.approved_by}>"


def entry_reply(entry: Entry, next_step: str = "", undone_by: int | None = None) -> Reply:
    undone = [f"↩ **Undone by #{undone_by}.** This no longer counts."] if undone_by else []
    return Reply(
        entry.text.title,
        [*undone, *quoted(entry.reason), *body(entry.text)],
        [f"Next: {escape(next_step)}"] if next_step else [],
        byline=_byline(entry, who_did(entry), f"#{entry.id}"),
        tone=Tone.CLOSED if undone_by or entry.kind == DENIED else Tone.RESULT,
        buttons=[] if undone_by else [*offer_buttons(entry), *buttons_after(entry, next_step)],
        source=f"entry:{entry.id}",
    )


def with_odds_in_bold(line: str) -> str:
    return _ODDS.sub(r"**\1**", line, 1)


def as_seen(card: Card) -> str:
    """The card and its terms, as a button's id names them."""
    return f"{card.id:x}:{card.shown.fingerprint}"


def _buttons(card: Card) -> list[Button]:
    if card.confirm:
        return [
            Button(card.confirm, f"approve:{as_seen(card)}", "success"),
            Button("Cancel", f"deny:{card.id:x}"),
        ]
    buttons = []
    if not card.unanswered:
        buttons.append(Button("Approve", f"approve:{as_seen(card)}", "success"))
    if card.question and card.question.typed and is_answer(card.question.option):
        buttons.append(Button("All choices", f"choices:{as_seen(card)}", "primary"))
    if card.question and card.question.typed:
        buttons.append(Button("Type one", f"type:{as_seen(card)}", "primary"))
    buttons.append(Button("Deny", f"deny:{card.id:x}", "danger"))
    if card.request.can_be_withdrawn:
        buttons.append(Button("Withdraw", f"withdraw:{card.id:x}"))
    return buttons


def card_reply(card: Card, warning: str = "") -> Reply:
    asked = f"Asked by <@{card.request.by}>"
    if card.status != "open":
        return _closed(card, _byline(card, asked, "no dice were rolled, and nothing changed"))
    question = card.question
    if question is None or question.answered:
        waiting = "waiting for a GM"
    elif question.player:
        waiting = f"waiting for <@{question.player}> or a GM to choose"
    else:
        waiting = "waiting for a GM to choose"
    menus = []
    if question:
        menus.append(Menu(question.prompt, f"answer:{as_seen(card)}", [Pick(*row) for row in question.menu]))
    return Reply(
        card.shown.text.title,
        [*quoted(card.request.reason), *map(with_odds_in_bold, body(card.shown.text))],
        escaped([warning]) if warning else (),
        byline="" if card.confirm else _byline(card, asked, waiting),
        tone=Tone.OPEN,
        buttons=_buttons(card),
        menus=menus,
        source=f"card:{card.id:x}",
    )


def _closed(card: Card, byline: str) -> Reply:
    word = CLOSED_AS[card.status]
    if card.status == "lapsed":
        lines = escaped((card.note or "").split("\n"))
    elif card.note:
        lines = [f"{word} by <@{card.decided_by}>:", *quoted(card.note)]
    else:
        lines = [f"{word} by <@{card.decided_by}>."]
    buttons = [Button("Change the reason" if card.note else "Add a reason", f"why:{card.id:x}")]
    if not card.request.origin:
        buttons.append(Button("Ask again", f"again:{card.id:x}"))
    return Reply(
        f"{word}: {card.shown.text.title}",
        [*quoted(card.request.reason), *lines],
        byline=byline,
        tone=Tone.CLOSED,
        buttons=buttons if card.status == "denied" else [],
    )


def kept_back(is_open: bool) -> Reply:
    """In place of a card that has come to hold a secret, for those who may not see it."""
    state = "It waits for a GM in `/pending`." if is_open else "It has been decided. A GM can `/reveal` it."
    return Reply(f"{LOCK} This request is now secret", [state], tone=Tone.CLOSED)


def pinging(reply: Reply, users: Sequence[int], roles: Sequence[int] = (), words: str = "") -> Reply:
    content = f"{mentions(users, roles)} {words}".strip()
    return replace(reply, content=content, ping_users=users, ping_roles=roles)
