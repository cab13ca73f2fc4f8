"""What the buttons and menus on a card do."""

from dataclasses import dataclass, replace
from typing import Literal

from ...engine import Entry, Gate, Question, Refusal, Terms, text
from ...engine.basics.names import checked_name, checked_reason
from ...engine.play.terms import is_own_case
from ..storage import cards, entries
from ..storage.campaigns import Campaign, PostedRecap
from ..storage.cards import Card, Status
from .asking import NOT_AS_THINGS_STAND, current_terms, discreetly, located
from .results import Result, append, posted_recap, record, told
from .secrecy import card_audience
from .transaction import Transaction

DENIED = "denied"
Event = Literal["closed", "changed", "answered", "nothing"]


@dataclass(frozen=True, slots=True)
class Decision:
    """A card as it now stands, what this click did to it, and who may see that."""

    card: Card
    campaign: Campaign
    event: Event
    audience: cards.Audience
    open_here: bool
    for_caller: bool
    result: Result | None = None
    undone_by: int | None = None
    stale_recap: PostedRecap | None = None


def _decision(
    tx: Transaction, card: Card, event: Event = "nothing", result: Result | None = None
) -> Decision:
    if result:
        audience = None if result.public else result.entry.audience or ()
        return Decision(card, tx.campaign, event, audience, result.open_here, result.for_caller, result)
    here, own = (tx.sight_of(openly).sees_card(card) for openly in (True, False))
    return Decision(card, tx.campaign, event, card.audience, here, own)


def look(tx: Transaction, card_id: int) -> Decision:
    campaign = tx.campaign.id
    card = cards.get(tx.connection, campaign, card_id)
    if card is None:
        raise Refusal("That request is not part of this channel's campaign. `/pending` lists those that are.")
    card = located(tx, card)
    entry = (
        entries.get(tx.connection, campaign, card.entry) if card.entry and card.status == "approved" else None
    )
    if entry is None:
        return _decision(tx, card)
    undone_by = entries.reversed_since(tx.connection, campaign, entry.id).get(entry.id)
    return replace(_decision(tx, card, result=told(tx, entry, entry.id in tx.secrets)), undone_by=undone_by)


def refreshed(tx: Transaction, card: Card) -> tuple[Card, str]:
    """An open card with today's terms; or with why it can no longer be approved."""
    try:
        terms = current_terms(tx, card.request)
    except Refusal:
        return card, _why_not(tx, card)
    return card.showing(terms, card_audience(tx.sight, terms)), ""


def look_afresh(tx: Transaction, card_id: int) -> Decision:
    found = look(tx, card_id)
    return _decision(tx, refreshed(tx, found.card)[0]) if found.card.status == "open" else found


def _why_not(tx: Transaction, card: Card) -> str:
    """In words that give away nothing to those who can see the card."""
    asker = tx.sight.as_(card.request.by if card.audience is not None else 0)
    try:
        current_terms(tx, card.request, tx.true_table if card.audience == () else asker.unveiled)
    except Refusal as refusal:
        return str(refusal)
    return NOT_AS_THINGS_STAND


def _close(
    tx: Transaction, card: Card, status: Status, note: str | None = None, entry: int | None = None
) -> Decision:
    card = cards.close(tx.connection, tx.campaign.id, card, status, tx.caller.user_id, note, entry)
    return replace(
        _decision(tx, card, "closed"),
        stale_recap=posted_recap(tx, card.request.session or tx.true_table.session),
    )


def _reworded(tx: Transaction, card: Card, terms: Terms) -> Card:
    return cards.reword(tx.connection, tx.campaign.id, card.showing(terms, card_audience(tx.sight, terms)))


def _terms_seen(tx: Transaction, card: Card, seen: str) -> Terms | Decision:
    """The terms, if they are still those that the clicked message showed."""
    try:
        terms = current_terms(tx, card.request)
    except Refusal:
        return _close(tx, card, "lapsed", _why_not(tx, card))
    return terms if terms.shown_as(seen) else _decision(tx, _reworded(tx, card, terms), "changed")


def _resolve(tx: Transaction, card: Card, terms: Terms) -> Decision:
    clicker, campaign = tx.caller.user_id, tx.campaign
    card = cards.close(tx.connection, campaign.id, card, "approved", clicker, entry=campaign.entries + 1)
    return _decision(tx, card, "closed", record(tx, terms, approved_by=clicker if tx.is_gm else None))


def require_judge(tx: Transaction, card: Card, to: str) -> None:
    tx.require_gm(to)
    if is_own_case(tx.true_table, tx.caller.user_id, card.request.character):
        raise Refusal("This is for your own character, and `self_approval` is off. Another GM decides it.")


def approve(tx: Transaction, card_id: int, seen: str) -> Decision:
    found = look(tx, card_id)
    if found.card.status != "open":
        return found
    require_judge(tx, found.card, "approve a request")
    terms = _terms_seen(tx, found.card, seen)
    return _resolve(tx, found.card, terms) if isinstance(terms, Terms) else terms


def _note_denial(tx: Transaction, card: Card, reason: str = "") -> None:
    """A denial changes nothing, but it is part of the story. Its reason follows as an entry of its own."""
    table, request, caller = tx.true_table, card.request, tx.caller
    action, owners = (
        table.game.actions.get(request.action),
        {request.character or 0, *(s.owner for s in card.about)} - {0},
    )
    entry = Entry(
        tx.campaign.entries + 1,
        caller.at,
        min(request.session or table.session, table.session),
        DENIED,
        table.sheet(request.character).name or None if request.character else None,
        request.by,
        caller.user_id,
        request.reason,
        text(f"Denied: {card.text.title}", [f"The GM's reason: “{reason}”" if reason else ""]),
        owners=tuple(sorted(owners)),
        about=card.about,
        origin=card.entry,
        play=action is not None and action.gate is Gate.PLAY,
        audience=card.audience,
    )
    append(tx, entry)


def deny(tx: Transaction, card_id: int) -> Decision:
    found = look(tx, card_id)
    if found.card.status != "open":
        return found
    require_judge(tx, found.card, "deny a request")
    if found.card.confirm:
        return _close(tx, found.card, "withdrawn")
    _note_denial(tx, found.card)
    return _close(tx, found.card, "denied", entry=tx.campaign.entries)


def withdraw(tx: Transaction, card_id: int) -> Decision:
    found = look(tx, card_id)
    request = found.card.request
    if found.card.status != "open":
        return found
    if not request.can_be_withdrawn:
        raise Refusal("A result called for this, so it can't be withdrawn. A GM can press Deny.")
    if request.by != tx.caller.user_id:
        raise Refusal("Only the person who asked can withdraw a request. A GM can press Deny.")
    return _close(tx, found.card, "withdrawn")


def denied_card(tx: Transaction, card_id: int) -> Card:
    tx.require_gm("give the reason for a denial")
    card = look(tx, card_id).card
    if card.status != "denied":
        raise Refusal("That request was not denied. `/pending` lists those still open.")
    return card


def explain_denial(tx: Transaction, card_id: int, reason: str) -> Decision:
    card, note = denied_card(tx, card_id), checked_reason(reason)
    if note != (card.note or ""):
        _note_denial(tx, card, note)
        cards.amend(tx.connection, tx.campaign.id, card.id, note=note, entry=tx.campaign.entries)
    return _decision(tx, replace(card, note=note), "answered")


def question_of(tx: Transaction, card_id: int) -> Question:
    return _question(tx, look_afresh(tx, card_id).card)


def _question(tx: Transaction, card: Card) -> Question:
    if card.question is None or card.status != "open":
        raise Refusal("This card has no choice left to make. `/pending` shows what is still open.")
    if card.question.player != tx.caller.user_id:
        if not tx.is_gm:
            who = "that character's player, or a GM" if card.question.player else "a GM"
            raise Refusal(f"This choice is for {who}. Ask them to use the menu on the card.")
        require_judge(tx, card, "choose")
    return card.question


def answer(tx: Transaction, card_id: int, seen: str, value: str) -> Decision:
    """Make the card's choice. If nothing else was holding the request, it resolves."""
    found = look(tx, card_id)
    card = found.card
    if card.status != "open":
        return found
    question = _question(tx, card if card.question else refreshed(tx, card)[0])
    if isinstance(stale := _terms_seen(tx, card, seen), Decision):
        return stale
    request = replace(
        card.request, options={**card.request.options, question.option: checked_name(value, "choice")}
    )
    terms = (
        discreetly(tx, lambda table: current_terms(tx, request, table))
        if tx.sight.hidden
        else current_terms(tx, request)
    )
    card = _reworded(tx, card, terms)
    if terms.needs_approval or terms.unanswered:
        return _decision(tx, card, "answered")
    return _resolve(tx, card, terms)
