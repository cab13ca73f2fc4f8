"""What the buttons and menus on a card do."""

from dataclasses import dataclass, replace
from typing import Literal

from ...engine import Entry, Question, Refusal, Terms, propose
from ...engine.names import checked_name, checked_reason
from ..storage import cards, entries
from ..storage.campaigns import PostedRecap
from ..storage.cards import Card, Status
from .keeper import Unit
from .results import Result, posted_recap, record


@dataclass(frozen=True, slots=True)
class Decision:
    """A card as it now stands, and what this click did to it."""

    card: Card
    event: Literal["closed", "changed", "answered", "nothing"] = "nothing"
    entry: Entry | None = None
    undone_by: int | None = None
    result: Result | None = None
    stale_recap: PostedRecap | None = None


def look(unit: Unit, card_id: int) -> Decision:
    campaign = unit.campaign.id
    card = cards.get(unit.connection, campaign, card_id)
    if card is None:
        raise Refusal("That request is not part of this channel's campaign. `/pending` lists those that are.")
    if card.entry is None:
        return Decision(card)
    undone_by = entries.reversed_since(unit.connection, campaign, card.entry).get(card.entry)
    return Decision(card, entry=entries.get(unit.connection, campaign, card.entry), undone_by=undone_by)


def pending(unit: Unit) -> list[Card]:
    return cards.all_open(unit.connection, unit.campaign.id)


def _close(unit: Unit, card: Card, status: Status, note: str | None = None) -> Decision:
    card = cards.close(unit.connection, unit.campaign.id, card, status, unit.caller.user_id, note)
    return Decision(card, "closed", stale_recap=posted_recap(unit))


def _current_terms(unit: Unit, card: Card, seen: str) -> Terms | Decision:
    """The terms, if they are still those that the clicked message showed."""
    try:
        terms = propose(unit.table, card.request)
    except Refusal as refusal:
        return _close(unit, card, "lapsed", str(refusal))
    if terms.fingerprint != seen:
        return Decision(cards.reword(unit.connection, unit.campaign.id, card, terms), "changed")
    return terms


def _resolve(unit: Unit, card: Card, terms: Terms) -> Decision:
    clicker, campaign = unit.caller.user_id, unit.campaign
    card = cards.close(unit.connection, campaign.id, card, "approved", clicker, entry=campaign.entries + 1)
    result = record(unit, terms, approved_by=clicker if unit.is_gm else None)
    return Decision(card, "closed", result.entry, result=result)


def approve(unit: Unit, card_id: int, seen: str) -> Decision:
    found = look(unit, card_id)
    if found.card.status != "open":
        return found
    unit.require_gm("approve a request")
    terms = _current_terms(unit, found.card, seen)
    return _resolve(unit, found.card, terms) if isinstance(terms, Terms) else terms


def deny(unit: Unit, card_id: int) -> Decision:
    found = look(unit, card_id)
    if found.card.status != "open":
        return found
    unit.require_gm("deny a request")
    return _close(unit, found.card, "denied")


def withdraw(unit: Unit, card_id: int) -> Decision:
    found = look(unit, card_id)
    request = found.card.request
    if found.card.status != "open":
        return found
    if request.by != unit.caller.user_id or not request.can_be_withdrawn:
        raise Refusal("Only the person who asked can withdraw a request. A GM can press Deny.")
    return _close(unit, found.card, "withdrawn")


def denied_card(unit: Unit, card_id: int) -> Card:
    unit.require_gm("give the reason for a denial")
    card = look(unit, card_id).card
    if card.status != "denied":
        raise Refusal("That request was not denied. `/pending` lists those still open.")
    return card


def explain_denial(unit: Unit, card_id: int, reason: str) -> Decision:
    card = replace(denied_card(unit, card_id), note=checked_reason(reason))
    cards.amend(unit.connection, unit.campaign.id, card.id, note=card.note or "")
    return Decision(card, "closed")


def question_of(unit: Unit, card_id: int) -> Question:
    return _question(unit, look(unit, card_id).card)


def _question(unit: Unit, card: Card) -> Question:
    if card.question is None or card.status != "open":
        raise Refusal("This card has no choice left to make. `/pending` shows what is still open.")
    if not unit.is_gm and card.question.player != unit.caller.user_id:
        who = "that character's player, or a GM" if card.question.player else "a GM"
        raise Refusal(f"This choice is for {who}. Ask them to use the menu on the card.")
    return card.question


def answer(unit: Unit, card_id: int, seen: str, value: str) -> Decision:
    """Make the card's choice. If nothing else was holding the request, it resolves."""
    found = look(unit, card_id)
    card = found.card
    if card.status != "open":
        return found
    question = _question(unit, card)
    if isinstance(stale := _current_terms(unit, card, seen), Decision):
        return stale
    options = {**card.request.options, question.option: checked_name(value, "choice")}
    terms = propose(unit.table, replace(card.request, options=options))
    card = cards.reword(unit.connection, unit.campaign.id, card, terms)
    if terms.needs_approval or terms.unanswered:
        return Decision(card, "answered")
    return _resolve(unit, card, terms)
