"""A command becomes a result at once, or a card that waits."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...engine import Gate, Refusal, Terms, ask, limits, propose
from ..storage import cards, entries
from ..storage.campaigns import Campaign
from .keeper import Unit
from .results import Opened, Result, open_card, record


class DeliveredTwice(Exception):
    """This very interaction has been acted on before."""

    def __init__(self, campaign: Campaign, stored: Result | Opened) -> None:
        self.campaign, self.stored = campaign, stored


def terms_for(unit: Unit, action: str, options: Mapping[str, Any]) -> Terms:
    """`options` are the command's, `character` and `reason` among them."""
    campaign, table = unit.campaign, unit.table
    if campaign.seen_entry and (entry := entries.get(unit.connection, campaign.id, campaign.seen_entry)):
        raise DeliveredTwice(campaign, Result(entry))
    if campaign.seen_request and (card := cards.get(unit.connection, campaign.id, campaign.seen_request)):
        raise DeliveredTwice(campaign, Opened(card, campaign.gms))
    return propose(table, ask(table, action, by=unit.caller.user_id, by_gm=unit.is_gm, **options))


def submit(unit: Unit, action: str, options: Mapping[str, Any]) -> Result | Opened:
    terms = terms_for(unit, action, options)
    waits = terms.needs_approval or terms.unanswered
    # A free play roll can leave a card behind, so it counts against the limit too.
    if waits or (not unit.is_gm and unit.table.game.actions[action].gate is Gate.PLAY):
        same, already_open = cards.standing(unit.connection, unit.campaign.id, terms.scene.request)
        if waits and same:
            return repeat(unit, same)
        most = limits.OPEN_REQUESTS_GM if unit.is_gm else limits.OPEN_REQUESTS
        if already_open >= most:
            raise Refusal(
                f"You have {most} requests open, the most allowed. Withdraw one in `/pending`, "
                "or wait for a GM."
            )
    return open_card(unit, terms) if waits else record(unit, terms)


def repeat(unit: Unit, card_id: int) -> Opened:
    card = cards.get(unit.connection, unit.campaign.id, card_id)
    assert card is not None  # found a moment ago, under the same lock
    with suppress(Refusal):
        card = cards.reword(unit.connection, unit.campaign.id, card, propose(unit.table, card.request))
    return Opened(card, unit.campaign.gms, repeated=True)


def note_message(unit: Unit, card_id: int, channel_id: int, message_id: int) -> None:
    """Remember where a card was posted, to point to it and to update it from elsewhere."""
    cards.amend(unit.connection, unit.campaign.id, card_id, channel_id=channel_id, message_id=message_id)
