"""Opening a card, and working out who should hear of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine import Refusal, Table, Text, propose
from ...engine.play.describe import pool_label
from ..storage import cards
from ..storage.campaigns import Campaign
from ..storage.cards import Card, Outline, Shown
from ..storage.posts import Location
from ..storage.schema import new_id
from .audience import Proposal, showing, with_audience
from .secrecy import Reader, reader_for
from .transaction import Transaction
from .views import Views, views_of

NOT_AS_THINGS_STAND = "That can't be done as things stand, for a reason that only a GM can see. Ask one."


class NewCard(NamedTuple):
    card: Card
    repeat_key: str
    pings: str  # the campaign's option


class Waiting(NamedTuple):
    """An open card as one reader sees it."""

    card: Card
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Opened:
    campaign: Campaign
    id: int
    views: Views[Waiting]
    ping_gms: bool = False
    already_at: Location | None = None  # if the same request was open already
    rests_on_a_secret: bool = False


def new_card(tx: Transaction, proposal: Proposal) -> NewCard:
    caller = tx.caller
    table = proposal.terms.scene.table
    request = proposal.terms.scene.request
    under = caller.channel_id if caller.thread_id and not caller.in_forum else 0
    blank = Card(new_id(), request, Shown(Text(""), ""), caller.at, caller.here, under)
    key = cards.repeat_key(request, table.game.actions[request.action].recurs)
    return NewCard(showing(blank, proposal), key, table.option("pings"))


def shared_points(reader: Reader, table: Table, card: Card, others: Sequence[Outline]) -> str:
    """A warning where the open cards that the reader sees count on more points than they know of."""
    visible = [other for other in others if other.id != card.id and reader.is_among(other.audience)]
    for owner, pool, amount in card.spends:
        rivals = [spend[2] for other in visible for spend in other.spends if spend[:2] == (owner, pool)]
        who = reader.sheet_without_secrets(table.sheet(owner))
        if rivals and amount + sum(rivals) > who.pool(pool):
            more = "another open card" if len(rivals) == 1 else f"{len(rivals)} other open cards"
            label = pool_label(table, who, pool)
            return f"⚠ Counts on the same {label} as {more}. The first approved may use them up."
    return ""


async def announcement_of(tx: Transaction, card: Card, others: Sequence[Outline]) -> Opened:
    def see(reader: Reader, table: Table | None) -> Waiting | None:
        seen = reader.card(card)
        if seen is None:
            return None
        return Waiting(seen, shared_points(reader, table, card, others) if table else "")

    if card.spends and any(other.spends for other in others):
        views = await tx.decide(lambda table: views_of(tx, lambda reader: see(reader, table), card))
    else:
        views = views_of(tx, lambda reader: see(reader, None), card)
    unasked = card.is_secret and not (card.request.secret or card.request.place)
    return Opened(tx.campaign, card.id, views, rests_on_a_secret=unasked)


async def open_card(tx: Transaction, new: NewCard, others: Sequence[Outline]) -> Opened:
    """Or, if one of the open `others` is for the same thing, point to that."""
    card = new.card
    same = next((other.id for other in others if other.repeat_key == new.repeat_key), None)
    stored = await tx.load(cards.get, tx.campaign.id, same) if same else None
    if stored and stored.message_id and stored.channel_id:
        opened = await announcement_of(tx, await _refreshed(tx, stored), others)
        return replace(opened, already_at=Location(stored.channel_id, stored.message_id))
    if stored:
        card = await _refreshed(tx, stored)
    else:
        await tx.save(cards.add, tx.campaign.id, card, new.repeat_key, tx.caller.interaction_id)
    # A secret in the queue must not silence a public card's ping, which would give it away.
    ahead = [other for other in others if other.audience is None or card.audience is not None]
    ping_gms = new.pings == "each" or (new.pings == "first" and not ahead)
    return replace(await announcement_of(tx, card, others), ping_gms=ping_gms)


async def _refreshed(tx: Transaction, stored: Card) -> Card:
    card = (await tx.decide(lambda table: with_todays_terms(table, stored))).card
    if card != stored:
        await tx.save(cards.save, tx.campaign.id, card)
    return card


def with_todays_terms(table: Table, card: Card) -> Waiting:
    """An open card with today's terms; or as it was, with why it can no longer be approved."""
    try:
        return Waiting(showing(card, with_audience(propose(table, card.request))))
    except Refusal:
        return Waiting(card, why_not(table, card))


def why_not(table: Table, card: Card) -> str:
    """In words that give nothing away to those who can see the card."""
    reader = reader_for(card.audience) or Reader(card.request.by)
    # A refusal for no one character may list others, so for that the NPCs must go too.
    known = reader.without_secrets(table) if card.request.character else reader.view_of(table)
    try:
        propose(known, card.request)
    except Refusal as refusal:
        return str(refusal)
    return NOT_AS_THINGS_STAND
