"""Rolling the dice, and recording what they did."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...engine import Entry, Outcome, Refusal, Table, make_entry, propose, resolve
from ...engine.state.audiences import GMS_ONLY, with_usual_audience
from ...engine.state.ledger import Counting
from ..storage import cards
from ..storage.campaigns import Campaign
from ..storage.cards import Card
from . import ledger
from .audience import Proposal, addressed, outcome_as_known, with_audience
from .opening import NewCard, Opened, new_card, open_card
from .recaps import PostedRecap, posted_recap
from .secrecy import A_GM
from .transaction import Transaction
from .views import Views, views_of


@dataclass(frozen=True, slots=True)
class Result:
    campaign: Campaign
    views: Views[Entry]
    next_step: str = ""
    rests_on_a_secret: bool = False
    opened: tuple[Opened, ...] = ()
    recap: PostedRecap | None = None  # one that was posted before this joined its session


@dataclass(frozen=True, slots=True)
class Played:
    """An outcome that has yet to be saved."""

    addition: ledger.Addition
    result: Result
    cards: Sequence[NewCard] = ()


def roll(
    tx: Transaction, proposal: Proposal, approved_by: int | None = None
) -> tuple[Entry, Outcome, Outcome]:
    """The one place where dice fall. Gives the entry, its outcome, and that as its audience knows it."""
    terms = proposal.terms
    outcome = resolve(terms, tx.dice)
    try:
        told = outcome_as_known(proposal, outcome)
    except Refusal:
        proposal = Proposal(terms, GMS_ONLY, A_GM)
        told = outcome
    entry = make_entry(terms, outcome, id=tx.campaign.entries + 1, at=tx.caller.at, approved_by=approved_by)
    after = terms.scene.table.after(outcome.changes)
    return addressed(entry, proposal, told, after), outcome, told


def write_up(
    tx: Transaction, table: Table, entry: Entry, counting: Counting | None = None, card: Card | None = None
) -> Played:
    """`card` is the one that the entry came of."""
    entry = with_usual_audience(entry, table.after(entry.changes).sheets)
    added = ledger.addition(table, entry, counting or Counting(entry.corrects))
    views = views_of(tx, lambda reader: reader.entry(added.after, entry), card)
    return Played(added, Result(tx.campaign, views))


def play(
    tx: Transaction, proposal: Proposal, approved_by: int | None = None, card: Card | None = None
) -> Played:
    request = proposal.terms.scene.request
    entry, outcome, told = roll(tx, proposal, approved_by)
    played = write_up(tx, proposal.terms.scene.table, entry, card=card)
    owed_cards = []
    for owed in outcome.owed:
        in_its_place = proposal.audience is None or bool(proposal.reader.place)
        secret = not (in_its_place and owed in told.owed)
        following = replace(owed, origin=entry.id, secret=secret, place=request.place)
        with suppress(Refusal):  # the dice have fallen; a card that can't follow must not roll them back
            owed_cards.append(new_card(tx, with_audience(propose(played.addition.after, following))))
    unasked = entry.is_secret and not (request.secret or request.place)
    result = replace(played.result, next_step=told.next_step, rests_on_a_secret=unasked)
    return Played(played.addition, result, owed_cards)


async def record(tx: Transaction, played: Played, session: int = 0) -> Result:
    """Save and commit. `session` is the one whose recap it alters, if not its own."""
    await ledger.append(tx, played.addition)
    opened = []
    for new in played.cards:
        opened.append(await open_card(tx, new, await tx.load(cards.outlines, tx.campaign.id)))
    await tx.commit()
    entry = played.addition.entry
    recap = None
    if played.result.views.public or tx.place:
        recap = await posted_recap(tx, played.addition.after, session or entry.session)
    return replace(played.result, opened=tuple(opened), recap=recap)
