"""Rolling the dice, and recording what they did."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine import Entry, Refusal, Request, Table, Text, propose
from ...engine.play.card import Card
from ...engine.secrecy.audience import Proposal, roll_for_audience, with_audience
from ...engine.state.audiences import with_usual_audience
from ...engine.state.ledger import Counting
from ..storage import cards
from ..storage.campaigns import Campaign
from . import ledger
from .boards import Board, board_after, boards_of_those_changed, find_board
from .opening import NewCard, Opened, new_card, open_card
from .recaps import PostedRecap, posted_recap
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
    board: Board | None = None  # of the table whose seats or terms it changed
    other_boards: Sequence[Board] = ()


class Offer(NamedTuple):
    """What an undo or a reveal would do, for the caller to confirm."""

    entry: int
    text: Text
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Played:
    """An outcome that has yet to be saved."""

    addition: ledger.Addition
    result: Result
    cards: Sequence[NewCard] = ()


def write_up(
    tx: Transaction, table: Table, entry: Entry, counting: Counting | None = None, card: Card | None = None
) -> Played:
    """`card` is the one that the entry came of."""
    entry = with_usual_audience(entry, table.after(entry.changes).sheets)
    added = ledger.addition(table, entry, counting or Counting(entry.corrects))
    views = views_of(tx, lambda reader: reader.entry(added.after, entry), card)
    return Played(added, Result(tx.campaign, views))


def cards_for(tx: Transaction, table: Table, owed: Sequence[Request]) -> list[NewCard]:
    made = []
    for request in owed:
        with suppress(Refusal):  # the dice have fallen; a card that can't follow must not roll them back
            made.append(new_card(tx, with_audience(propose(table, request))))
    return made


def play(
    tx: Transaction, proposal: Proposal, approved_by: int | None = None, card: Card | None = None
) -> Played:
    """The one place where dice fall."""
    context = proposal.terms.context
    entry, owed, next_step = roll_for_audience(proposal, tx.dice, tx.next_entry, tx.caller.at, approved_by)
    played = write_up(tx, context.table, entry, card=card)
    unasked = entry.is_secret and not (context.request.secret or context.request.place)
    result = replace(played.result, next_step=next_step, rests_on_a_secret=unasked)
    return Played(played.addition, result, cards_for(tx, played.addition.after, owed))


async def record(tx: Transaction, played: Played, session: int = 0) -> Result:
    """Save and commit. `session` is the one whose recap it alters, if not its own."""
    entry = played.addition.entry
    board_at = await find_board(tx, entry)
    await ledger.append(tx, played.addition)
    opened = []
    for new in played.cards:
        opened.append(await open_card(tx, new, await tx.load(cards.outlines, tx.campaign.id)))
    await tx.commit()
    recap = None
    if played.result.views.public or tx.place:
        recap = await posted_recap(tx, played.addition.after, session or entry.session)
    board = await board_after(tx, entry, board_at)
    other_boards = await boards_of_those_changed(tx, entry)
    return replace(played.result, opened=tuple(opened), recap=recap, board=board, other_boards=other_boards)
