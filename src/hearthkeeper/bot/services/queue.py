"""The open cards, as one queue."""

from dataclasses import dataclass, replace

from ...engine import Text
from ..storage import cards
from ..storage.cards import Card
from ..storage.database import require_heavy_lane
from .asking import located
from .deciding import refreshed
from .results import shared_points
from .transaction import Transaction

PAGE = 15


@dataclass(frozen=True, slots=True)
class Waiting:
    card: Card
    warning: str


@dataclass(frozen=True, slots=True)
class Queue:
    """One page, with today's terms."""

    waiting: list[Waiting]
    start: int
    total: int
    is_gm: bool


def pending(tx: Transaction, start: int = 0, size: int = PAGE) -> Queue:
    every = [_outline(card) for card in cards.all_open(tx.connection, tx.campaign.id)]
    if len(every) > 4 * PAGE:
        require_heavy_lane(tx.connection)
    ids = [card.id for card in every if tx.sight.sees_card(card)]
    start = min(max(start, 0), max(0, len(ids) - 1) // size * size)
    waiting = []
    for stored in cards.each(tx.connection, tx.campaign.id, ids[start : start + size]):
        card, fault = refreshed(tx, located(tx, stored))
        card = card if tx.sight.sees_card(card) else stored  # it has come to rest on a secret
        waiting.append(
            Waiting(
                _outline(card) if size > 1 and len(ids) > 1 else card,
                f"⚠ {fault}" if fault else shared_points(tx, card, every),
            )
        )
    return Queue(waiting, start, len(ids), tx.is_gm)


def _outline(card: Card) -> Card:
    """Without the bulk of a large import, so that a long queue stays small."""
    return replace(card, request=replace(card.request, options={}, pinned={}), text=Text(card.text.title))
