"""Rolling the dice and writing down what they did."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ...engine import Entry, Refusal, Terms, make_entry, propose, resolve
from ...engine.actions.options import CALENDAR, hours_of
from ...engine.play.describe import pool_label
from ...engine.state.keys import option_key
from ...engine.state.sheet import apply
from ..storage import campaigns, cards, entries
from ..storage.campaigns import Campaign, PostedRecap
from ..storage.cards import Audience, Card
from .secrecy import audience_of, card_audience
from .transaction import Transaction

RESTS_ON_A_SECRET = "This rests on something secret, so it is secret too. A GM's `/reveal` publishes it."


@dataclass(frozen=True, slots=True)
class Opened:
    """An open card, and who should hear of it."""

    card: Card
    campaign: Campaign
    open_here: bool  # whether the channel that it was asked in may see it
    for_caller: bool
    ping: bool = False
    repeated: bool = False
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Result:
    entry: Entry
    campaign: Campaign
    public: bool
    open_here: bool
    for_caller: bool
    next_step: str = ""
    aside: str = ""  # for the caller alone
    opened: tuple[Opened, ...] = ()
    closed: tuple[Card, ...] = ()
    stale_recap: PostedRecap | None = None


def told(tx: Transaction, entry: Entry, secret: bool) -> Result:
    """An entry with who may be shown it."""
    public = tx.sight.as_().sees(entry, secret)
    here, own = (public or tx.sight_of(openly).sees(entry, secret) for openly in (True, False))
    return Result(entry, tx.campaign, public, here, own)


def shared_points(tx: Transaction, card: Card, others: list[Card]) -> str:
    """A warning where open cards together count on more points than there are."""
    table = tx.true_table
    for owner, pool, amount in card.spends:
        rivals = [
            n
            for c in others
            if c.id != card.id and c.audience in (None, card.audience)
            for o, p, n in c.spends
            if (o, p) == (owner, pool)
        ]
        if rivals and amount + sum(rivals) > table.sheet(owner).pool(pool):
            more = "another open card" if len(rivals) == 1 else f"{len(rivals)} other open cards"
            return (
                f"⚠ Counts on the same {pool_label(table, table.sheet(owner), pool)} as {more}. "
                "The first approved may use them up."
            )
    return ""


def shown_open(tx: Transaction, card: Card, waiting: int) -> Opened:
    """`waiting` is how many other cards are open."""
    campaign, pings = tx.campaign, tx.true_table.option("pings")
    others = list(cards.all_open(tx.connection, campaign.id)) if card.spends and waiting else []
    here, own = tx.sight_of(openly=True).sees_card(card), tx.sight_of(openly=False).sees_card(card)
    ping = pings == "each" or (pings == "first" and not waiting)
    return Opened(
        card, campaign, here and not card.confirm, own, ping, warning=shared_points(tx, card, others)
    )


def open_card(tx: Transaction, terms: Terms, waiting: int) -> Opened:
    caller, audience = tx.caller, card_audience(tx.sight, terms)
    asked = caller.at, caller.interaction_id, caller.thread_id or caller.channel_id
    return shown_open(tx, cards.add(tx.connection, tx.campaign.id, terms, audience, *asked), waiting)


def posted_recap(tx: Transaction, session: int) -> PostedRecap | None:
    """The recap that anything belonging to that session must join."""
    recap, table = tx.campaign.recap, tx.true_table
    return (
        recap
        if recap and recap.session == session and (table.session_ended or session < table.session)
        else None
    )


def append(tx: Transaction, entry: Entry) -> None:
    """The one place where the ledger grows and sheets change."""
    campaign, connection = tx.campaign, tx.connection
    sheets, veil = apply(campaign.sheets, entry.changes), campaign.veil.after(entry)
    changed = (sheets[owner] for owner in {change.slot.owner for change in entry.changes})
    campaigns.save_sheets(connection, campaign.id, changed, campaign.sheets)
    first = tx.caller.interaction_id and campaign.seen_entry is None  # one interaction may add several
    entries.append(
        connection, campaign.id, [entries.to_row(entry)], tx.caller.interaction_id if first else None
    )
    if veil != campaign.veil:
        entries.set_secret(connection, campaign.id, [entry.id] if entry.audience is not None else [], True)
        campaigns.amend(connection, campaign.id, veil=veil)
    for change in entry.changes:
        if change.slot.key == option_key(CALENDAR):
            hours, now = hours_of(change.after or ""), int(datetime.fromisoformat(entry.at).timestamp())
            campaigns.amend(connection, campaign.id, due_at=now + hours * 3600 if hours else None)
    tx.now_holds(
        replace(
            campaign, sheets=sheets, entries=entry.id, veil=veil, seen_entry=campaign.seen_entry or entry.id
        )
    )


def record(
    tx: Transaction,
    terms: Terms,
    approved_by: int | None = None,
    undoes: int | None = None,
    audience: Audience = None,
) -> Result:
    """The one place where dice fall.

    An `audience` keeps the result to those, even if it need not be secret.
    """
    outcome, request = resolve(terms, tx.dice), terms.scene.request
    entry = make_entry(
        terms, outcome, id=tx.campaign.entries + 1, at=tx.caller.at, approved_by=approved_by, undoes=undoes
    )
    needed = audience_of(tx.sight, terms, (change.slot for change in outcome.changes))
    if needed is not None or audience is not None:
        both = (
            tuple(token for token in needed or () if token in audience)
            if needed is not None and audience is not None
            else None
        )
        entry = replace(entry, audience=next(a for a in (both, needed, audience) if a is not None))
    append(tx, entry)
    opened = []
    for owed in outcome.owed:
        secret = entry.audience is not None and f"p{request.place}" not in entry.audience
        with suppress(Refusal):  # the dice have fallen; a card that can't follow must not roll them back
            following = propose(
                tx.true_table, replace(owed, origin=entry.id, secret=secret, place=request.place)
            )
            opened.append(open_card(tx, following, len(cards.open_ids(tx.connection, tx.campaign.id))))
    unasked = entry.audience is not None and not (request.secret or request.place or audience is not None)
    return replace(
        told(tx, entry, True),
        next_step=outcome.next_step,
        aside=RESTS_ON_A_SECRET if unasked else "",
        opened=tuple(opened),
        stale_recap=posted_recap(tx, entry.session),
    )
