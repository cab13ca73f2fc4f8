"""A command becomes a result at once, or a card that waits."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ...engine import Gate, Refusal, Request, Table, Terms, ask, propose
from ...engine.basics import limits
from ..storage import cards, entries
from ..storage.database import require_heavy_lane
from .looking import with_earnings
from .results import Opened, Result, open_card, record, shown_open, told
from .secrecy import card_audience, placed
from .transaction import Transaction

T = TypeVar("T")
_LIGHT_TRAITS = 600
NOT_AS_THINGS_STAND = "That can't be done as things stand, for a reason that only a GM can see. Ask one."


class DeliveredTwice(Exception):
    """This very interaction has been acted on before."""

    def __init__(self, stored: Result | Opened) -> None:
        self.stored = stored


def require_first_delivery(tx: Transaction) -> None:
    campaign = tx.campaign
    if not tx.caller.interaction_id:
        return
    if campaign.seen_entry and (entry := entries.get(tx.connection, campaign.id, campaign.seen_entry)):
        raise DeliveredTwice(told(tx, entry, entry.id in tx.secrets))
    if campaign.seen_request and (card := cards.get(tx.connection, campaign.id, campaign.seen_request)):
        raise DeliveredTwice(shown_open(tx, card, 1))


def current_terms(tx: Transaction, request: Request, table: Table | None = None) -> Terms:
    """A request's terms on the true table, or on another view of it."""
    table, action = table or tx.true_table, tx.true_table.game.actions.get(request.action)
    held = (
        sum(len(who.traits) for who in table.characters)
        if request.character is None and request.action != "award"
        else 0
    )
    if held + sum(len(sheet["traits"]) + 20 for sheet in request.options.get("sheets", ())) > _LIGHT_TRAITS:
        require_heavy_lane(tx.connection)
    return propose(with_earnings(tx, table) if action and action.counts_earnings else table, request)


def discreetly(tx: Transaction, attempt: Callable[[Table], T]) -> T:
    """Try something on the true table, so that no refusal tells the caller what they may not see."""
    sight = tx.sight
    if sight.table is sight.true_table:
        return attempt(sight.true_table)
    try:
        if sight.unveiled is not sight.true_table:
            attempt(
                sight.unveiled
            )  # what is refused as they see it is refused, or trying would be a way to look
        return attempt(sight.true_table)
    except Refusal:
        attempt(sight.table)
        raise Refusal(NOT_AS_THINGS_STAND) from None


def terms_for(tx: Transaction, action: str, options: Mapping[str, Any]) -> Terms:
    """`options` are the command's, `character`, `reason` and `secret` among them."""

    def attempt(table: Table) -> Terms:
        request = ask(table, action, by=tx.caller.user_id, by_gm=tx.is_gm, **options)
        return current_terms(tx, placed(table, request, tx.place), table)

    return discreetly(tx, attempt)


def submit(tx: Transaction, action: str, options: Mapping[str, Any]) -> Result | Opened:
    require_first_delivery(tx)
    terms = terms_for(tx, action, options)
    waits = terms.needs_approval or terms.unanswered
    # A free play roll can leave a card behind, so it counts against the limit too.
    if not waits and (tx.is_gm or tx.true_table.game.actions[action].gate is not Gate.PLAY):
        return record(tx, terms)
    standing = cards.standing(tx.connection, tx.campaign.id, terms)
    if waits and standing.same:
        return repeat(tx, standing.same, standing.waiting)
    most = limits.OPEN_REQUESTS_GM if tx.is_gm else limits.OPEN_REQUESTS
    if standing.own >= most:
        raise Refusal(
            f"You have {most} requests open, the most allowed. Withdraw one in `/pending`, or wait for a GM."
        )
    return open_card(tx, terms, standing.waiting) if waits else record(tx, terms)


def repeat(tx: Transaction, card_id: int, waiting: int) -> Opened:
    card = cards.get(tx.connection, tx.campaign.id, card_id)
    assert card is not None  # found a moment ago, under the same lock
    with suppress(Refusal):
        terms = current_terms(tx, card.request)
        if (fresh := card.showing(terms, card_audience(tx.sight, terms))) != card:
            card = cards.reword(tx.connection, tx.campaign.id, fresh)
    return replace(shown_open(tx, located(tx, card), waiting), repeated=True)


def located(tx: Transaction, card: cards.Card) -> cards.Card:
    """With where it was posted, if that is not saved yet."""
    place = tx.services.posts.cards.get((tx.campaign.id, card.id))
    return replace(card, channel_id=place[0], message_id=place[1]) if place else card
