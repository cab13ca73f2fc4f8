"""Opening a card, and working out who should hear of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine import Table, Text
from ...engine.play.card import Card, Location, Outline, Shown, repeat_key
from ...engine.secrecy.audience import Proposal
from ...engine.secrecy.cards import Waiting, shared_points, showing, with_todays_terms
from ...engine.secrecy.reader import Reader
from ..storage import cards, sessions
from ..storage.campaigns import Campaign
from ..storage.schema import new_id
from .transaction import Transaction
from .views import Views, views_of


class NewCard(NamedTuple):
    card: Card
    repeat_key: str
    pings: str  # the campaign's option


@dataclass(frozen=True, slots=True)
class Opened:
    campaign: Campaign
    id: int
    views: Views[Waiting]
    ping_gms: bool = False
    already_at: Location | None = None  # if the same request was open already
    rests_on_a_secret: bool = False
    at_table: int = 0  # the session of the one that it was asked at, among many
    table_gm: int = 0  # who is pinged in place of all the GMs


def new_card(tx: Transaction, proposal: Proposal) -> NewCard:
    caller = tx.caller
    table = proposal.terms.context.table
    request = proposal.terms.context.request
    under = caller.channel_id if caller.thread_id and not caller.in_forum else 0
    blank = Card(new_id(), request, Shown(Text(""), ""), caller.at, caller.here, under)
    key = repeat_key(request, table.game.actions[request.action].recurs)
    return NewCard(showing(blank, proposal), key, table.option("pings"))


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
    return Opened(tx.campaign, card.id, views, rests_on_a_secret=unasked, at_table=card.request.table or 0)


async def _gm_of(tx: Transaction, session: int) -> int:
    """0 if they are a GM no longer."""
    found = await tx.load(sessions.get, tx.campaign.id, session)
    return found.gm_id if found and found.gm_id and found.gm_id in tx.campaign.gms.people else 0


async def open_card(tx: Transaction, new: NewCard, others: Sequence[Outline]) -> Opened:
    """Or, if one of the open `others` is for the same thing, point to that."""
    card = new.card
    same = next((other.id for other in others if other.repeat_key == new.repeat_key), None)
    stored = await tx.load(cards.get, tx.campaign.id, same) if same else None
    if stored is None:
        await tx.save(cards.add, tx.campaign.id, card, new.repeat_key, tx.caller.interaction_id)
    else:
        card = (await tx.decide(lambda table: with_todays_terms(table, stored))).card
        await tx.save(cards.save, tx.campaign.id, card)
    # A secret in the queue must not silence a public card's ping, which would give it away.
    ahead = [other for other in others if other.audience is None or card.audience is not None]
    is_first = not any((other.at_table or 0) == (card.request.table or 0) for other in ahead)
    ping_gms = new.pings == "each" or (new.pings == "first" and is_first)
    table_gm = await _gm_of(tx, card.request.table) if card.request.table else 0
    opened = await announcement_of(tx, card, others)
    return replace(opened, ping_gms=ping_gms, already_at=card.posted, table_gm=table_gm)
