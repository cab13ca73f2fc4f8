"""`/pending`: the open cards as one list, or one at a time."""

from dataclasses import replace

from ...engine.play.card import Card
from ...engine.secrecy.cards import Waiting
from ..services.queue import PAGE, Queue
from .cards import as_seen, card_reply, lock_on, with_odds_in_bold
from .markdown import clip, escape, width
from .replies import PAGE_WIDTH, Button, Menu, Reply, Tone

APPROVE_THESE = "approve-these"
_WIDTHS = (130, 90, 60, 40, 20)


def _lines(number: int, waiting: Waiting, most: int) -> list[str]:
    card = waiting.card
    title = lock_on(card) + escape(clip(card.shown.text.title, most))
    details = [clip(card.shown.brief, most)] if card.shown.brief else []
    if card.request.reason:
        details.append(f"“{clip(card.request.reason, most)}”")
    below = [with_odds_in_bold(escape(" · ".join(details))), escape(clip(waiting.warning, most))]
    return [f"**{number}.** {title} · <@{card.request.by}>", *filter(None, below), ""]


def _fitted(numbered: list[tuple[int, Waiting]]) -> list[str]:
    """With as much of each card as the page has room for."""
    for most in _WIDTHS:
        lines = [line for number, waiting in numbered for line in _lines(number, waiting, most)]
        if sum(width(line) + 1 for line in lines) < PAGE_WIDTH - 200:
            return lines
    return [_lines(number, waiting, _WIDTHS[-1])[0] for number, waiting in numbered]


def _can_be_approved(card: Card) -> bool:
    return not (card.confirm or card.unanswered)


def pending_reply(queue: Queue, news: str = "") -> Reply:
    """The menus hold each card's fingerprint, so a press approves only the terms that this list shows."""
    if not queue.waiting:
        return Reply(content=f"{news}\nNo requests are waiting.".strip(), private=True)
    if queue.total == 1:
        return replace(
            card_reply(*queue.waiting[0]), private=True, content=f"{news}\nOne request is open.".strip()
        )
    numbered = list(enumerate(queue.waiting, queue.start + 1))
    cards = [(waiting.card, f"{number}. {waiting.card.shown.text.title}") for number, waiting in numbered]
    every = [(f"{card.id:x}", label) for card, label in cards]
    menus = [Menu("Open one", "open", every)]
    buttons = []
    if queue.is_gm:
        ready = [(as_seen(card), label) for card, label in cards if _can_be_approved(card)]
        menus.append(Menu("Approve some", APPROVE_THESE, ready, several=True))
        menus.append(Menu("Deny some", "deny-these", every, several=True))
        label = "Approve all" if len(ready) == queue.total else f"Approve these {len(ready)}"
        buttons.append(Button(label, "approve-all", "success", disabled=not ready))
        buttons.append(Button("One by one", f"step:{queue.start}", "primary"))
    if queue.total > PAGE:
        buttons.append(Button("Previous", f"pending:{queue.start - PAGE}", disabled=queue.start == 0))
        buttons.append(
            Button("Next", f"pending:{queue.start + PAGE}", disabled=queue.start + PAGE >= queue.total)
        )
    title = f"{queue.total} open requests"
    return Reply(
        title, _fitted(numbered), content=news, tone=Tone.OPEN, private=True, menus=menus, buttons=buttons
    )


def step_reply(queue: Queue, news: str = "") -> Reply:
    """One card in full. Deciding it brings up the next in its place."""
    if not queue.waiting:
        return pending_reply(queue, news)
    card, warning = queue.waiting[0]
    place = queue.start
    buttons = [
        Button("Approve", f"step:{place}:approve:{as_seen(card)}", "success", not _can_be_approved(card)),
        Button("Deny", f"step:{place}:deny:{card.id:x}", "danger"),
        Button("Skip", f"step:{(place + 1) % queue.total}", disabled=queue.total == 1),
        Button("List", "pending:0"),
    ]
    content = f"{news}\n{place + 1} of {queue.total}".strip()
    return replace(card_reply(card, warning), private=True, content=content, buttons=buttons, source="")
