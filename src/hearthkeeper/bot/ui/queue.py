"""`/pending`: the open cards as one list, or one at a time."""

from dataclasses import replace

from discord import ButtonStyle

from ..services.queue import PAGE, Queue, Waiting
from ..storage.cards import Card
from .cards import LOCK, card_reply, with_odds_in_bold
from .markdown import clip, escape, width
from .replies import PAGE_WIDTH, Button, Menu, Reply, Tone

APPROVE_THESE = "approve-these"


def _lines(number: int, waiting: Waiting, most: int) -> list[str]:
    card = waiting.card
    details = [clip(card.brief, most), f"“{clip(card.request.reason, most)}”" if card.request.reason else ""]
    return [
        (
            f"**{number}.** {f'{LOCK} ' * (card.audience is not None)}{escape(clip(card.text.title, most))} "
            f"· <@{card.request.by}>"
        ),
        *filter(
            None,
            [
                with_odds_in_bold(escape(" · ".join(filter(None, details)))),
                escape(clip(waiting.warning, most)),
            ],
        ),
        "",
    ]


def _can_be_approved(card: Card) -> bool:
    return not card.confirm and (card.question is None or card.question.answered)


def pending_reply(queue: Queue, news: str = "") -> Reply:
    """The menus hold each card's fingerprint, so a press approves only the terms that this very
    list shows."""
    if not queue.waiting:
        return Reply(content=f"{news}\nNo requests are waiting.".strip(), private=True)
    if queue.total == 1:
        return replace(
            card_reply(queue.waiting[0].card, queue.waiting[0].warning),
            private=True,
            content=f"{news}\nOne request is open.".strip(),
        )
    shown = list(enumerate(queue.waiting, queue.start + 1))
    layouts = ([line for n, w in shown for line in _lines(n, w, most)] for most in (130, 90, 60, 40, 20))
    lines = next(
        (lines for lines in layouts if sum(width(line) + 1 for line in lines) < PAGE_WIDTH - 200), None
    ) or [_lines(n, w, 20)[0] for n, w in shown]
    cards = [(waiting.card, f"{n}. {waiting.card.text.title}") for n, waiting in shown]
    menus, buttons = [Menu("Open one", "open", [(f"{card.id:x}", label) for card, label in cards])], []
    if queue.is_gm:
        ready = [
            (f"{card.id:x}:{card.fingerprint}", label) for card, label in cards if _can_be_approved(card)
        ]
        menus += [
            Menu("Approve some", APPROVE_THESE, ready, several=True),
            Menu("Deny some", "deny-these", menus[0].options, several=True),
        ]
        buttons = [
            Button(
                "Approve all" if len(ready) == queue.total else f"Approve these {len(ready)}",
                "approve-all",
                ButtonStyle.success,
                not ready,
            ),
            Button("One by one", f"step:{queue.start}", ButtonStyle.primary),
        ]
    if queue.total > PAGE:
        buttons += [
            Button("Previous", f"pending:{queue.start - PAGE}", disabled=queue.start == 0),
            Button("Next", f"pending:{queue.start + PAGE}", disabled=queue.start + PAGE >= queue.total),
        ]
    return Reply(
        f"{queue.total} open requests",
        lines,
        content=news,
        tone=Tone.OPEN,
        private=True,
        menus=menus,
        buttons=buttons,
    )


def step_reply(queue: Queue, news: str = "") -> Reply:
    """One card in full. Deciding it brings up the next in its place."""
    if not queue.waiting:
        return pending_reply(queue, news)
    [waiting], place = queue.waiting, queue.start
    reply, card = card_reply(waiting.card, waiting.warning), waiting.card
    buttons = [
        Button(
            "Approve",
            f"step:{place}:approve:{card.id:x}:{card.fingerprint}",
            ButtonStyle.success,
            not _can_be_approved(card),
        ),
        Button("Deny", f"step:{place}:deny:{card.id:x}", ButtonStyle.danger),
        Button("Skip", f"step:{(place + 1) % queue.total}", disabled=queue.total == 1),
        Button("List", "pending:0"),
    ]
    return replace(
        reply,
        private=True,
        content=f"{news}\n{place + 1} of {queue.total}".strip(),
        buttons=buttons,
        source="",
    )
