"""Going back on an entry: undoing it, or revealing it."""

from dataclasses import dataclass, replace

from ...engine import Entry, Refusal, Terms, Text, section, text
from ...engine.basics.words import count
from ...engine.play.undo import is_worth_undoing, propose_undo
from ...engine.state.veil import rests_on
from ..storage import campaigns, cards, entries
from ..storage.database import require_heavy_lane
from ..storage.posts import Place
from . import history
from .asking import located, require_first_delivery
from .results import Result, append, posted_recap, record, told
from .transaction import Transaction


@dataclass(frozen=True, slots=True)
class UndoOffer:
    entry: int
    text: Text
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Undone:
    result: Result
    marked: list[tuple[Place, Entry, int | None]]  # each message to bring up to date, its entry and its undo


def _latest_undoable(tx: Transaction) -> int:
    """The latest entry that changed something and still stands. Repeating `/undo` walks back."""
    undone = entries.reversed_since(tx.connection, tx.campaign.id, 0)
    for entry in history.walk(tx, history.Filter(), tx.campaign.entries + 1, older=True):
        if entry.id not in undone and is_worth_undoing(tx.true_table, entry):
            return entry.id
    raise Refusal("There is nothing to undo. `/history` shows what has happened.")


def _undo_terms(tx: Transaction, number: int) -> tuple[Entry, Terms]:
    campaign, (target, _) = tx.campaign, history.entry(tx, number)
    undone = entries.reversed_since(tx.connection, campaign.id, number)
    later = map(entries.parse, entries.bodies(tx.connection, campaign.id, number + 1, campaign.entries))
    return target, propose_undo(tx.true_table, tx.caller.user_id, target, later, undone)


def offer_undo(tx: Transaction, number: int | None) -> UndoOffer:
    tx.require_gm("undo an entry")
    target, terms = _undo_terms(tx, _latest_undoable(tx) if number is None else number)
    return UndoOffer(target.id, terms.text, terms.fingerprint)


def _shown_at(tx: Transaction, number: int) -> Place | None:
    campaign = tx.campaign.id
    if place := tx.services.posts.results.get((campaign, number)) or entries.shown_at(
        tx.connection, campaign, number
    ):
        return place
    card = cards.resolved_as(tx.connection, campaign, number)
    card = card and located(tx, card)
    return (card.channel_id, card.message_id) if card and card.channel_id and card.message_id else None


def _audience_of_undo(tx: Transaction, target: Entry) -> cards.Audience:
    """An undo repeats what it reverses, so it is shown to no more people."""
    if target.id in tx.secrets:
        return target.audience
    players = (tx.true_table.sheet(owner).player for owner in target.owners)
    return (
        None
        if tx.sight.as_().sees(target, False)
        else tuple(f"u{p}" for p in players if tx.sight.as_(p).sees(target, False))
    )


def undo(tx: Transaction, number: int, seen: str) -> Undone | UndoOffer:
    """Reverse the entry; or ask again, if that would no longer do what was shown."""
    tx.require_gm("undo an entry")
    campaign, (target, terms) = tx.campaign.id, _undo_terms(tx, number)
    if not terms.shown_as(seen):
        return UndoOffer(number, terms.text, terms.fingerprint)
    note = f"Entry #{number}, which called for this, was undone."
    owed = [card for card in cards.all_open(tx.connection, campaign) if card.request.origin == number]
    closed = tuple(
        cards.close(tx.connection, campaign, located(tx, c), "lapsed", tx.caller.user_id, note) for c in owed
    )
    restored = entries.get(tx.connection, campaign, target.undoes) if target.undoes else None
    result = record(tx, terms, undoes=number, audience=_audience_of_undo(tx, target))
    states = [(target, result.entry.id), *([(restored, None)] if restored else [])] if result.public else []
    marked = [
        (place, entry, by)
        for entry, by in states
        if entry.id not in tx.secrets
        and tx.sight.as_().sees(entry, False)
        and (place := _shown_at(tx, entry.id))
    ]
    return Undone(
        replace(result, closed=closed, stale_recap=posted_recap(tx, target.session) or result.stale_recap),
        marked,
    )


def reveal(tx: Transaction, number: int) -> Result:
    """Publish a secret, with the secrets that it rests on.

    A player may publish only what is wholly their own.
    """
    require_first_delivery(tx)
    campaign, (target, _), caller = tx.campaign, history.entry(tx, number), tx.caller
    if number not in tx.secrets:
        raise Refusal(f"#{number} is no secret. `/history` marks those that are with 🔒.")
    if len(tx.secrets) > entries.BATCH:
        require_heavy_lane(tx.connection)
    earlier = sorted((n for n in tx.secrets if n < number), reverse=True)
    found = rests_on(target, entries.each(tx.connection, campaign.id, earlier))
    if not tx.is_gm and not all(entry.by == caller.user_id and tx.sight.sees(entry) for entry in found):
        raise Refusal("That rests on a secret that is not yours alone, so a GM must reveal it.")
    numbers = tuple(entry.id for entry in found)
    veil = campaign.veil.without(
        len(found), entries.each(tx.connection, campaign.id, sorted(tx.secrets - {*numbers}))
    )
    entries.set_secret(tx.connection, campaign.id, numbers, False)
    campaigns.amend(tx.connection, campaign.id, veil=veil)
    tx.now_holds(replace(campaign, veil=veil))
    shown = [entry for entry in found if entry is target or tx.sight.as_().sees(entry, False)]
    others = section(
        f"With the {count(len(shown) - 1, 'secret')} that it rests on",
        (f"#{e.id} {e.text.title}" for e in shown[:-1]),
    )
    words = text(
        f"Revealed: #{number} {target.text.title}",
        [f"“{target.reason}”" if target.reason else "", *target.text.lines],
        [*target.text.sections, others],
    )
    entry = Entry(
        campaign.entries + 1,
        caller.at,
        tx.true_table.session,
        "reveal",
        target.character,
        caller.user_id,
        None,
        "",
        words,
        owners=target.owners,
        reveals=numbers,
    )
    append(tx, entry)
    return replace(told(tx, entry, False), stale_recap=posted_recap(tx, target.session))
