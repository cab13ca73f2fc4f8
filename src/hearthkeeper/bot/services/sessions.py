"""Starting and ending sessions, and their recaps."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ...engine import Refusal, Request, Text
from ...engine.actions.options import CALENDAR, hours_of
from ...engine.reports.recap import recap_text
from ..storage import campaigns, cards, entries
from ..storage.campaigns import PostedRecap
from .asking import current_terms, repeat, require_first_delivery, terms_for
from .results import Opened, Result, open_card, record
from .transaction import Transaction

_PREPARING = ("character", "campaign", "rules", "plan", "undo", "denied")
_ONLY_SHEETS = ("character create", "character import", "rules import")


@dataclass(frozen=True, slots=True)
class Recap:
    session: int
    text: Text


def _offers(tx: Transaction, moment: str, session: int) -> list[Opened]:
    opened = []
    for offer in tx.true_table.game.offers(moment):
        action, options = (offer, {}) if isinstance(offer, str) else offer
        with suppress(Refusal):  # it has nothing to do this time
            terms = current_terms(
                tx, Request(action, tx.caller.user_id, True, options=options, session=session)
            )
            same, _, waiting = cards.standing(tx.connection, tx.campaign.id, terms)
            opened.append(
                replace(repeat(tx, same, waiting), repeated=False) if same else open_card(tx, terms, waiting)
            )
    return opened


def _is_unplayed(tx: Transaction) -> bool:
    """Whether session 1 has seen nothing but setting up, so that starting it needs no new number."""
    table, campaign = tx.true_table, tx.campaign.id
    if table.session > 1 or table.session_ended:
        return False
    kinds = entries.kinds_in_session(tx.connection, campaign, 1)
    rest = entries.each(
        tx.connection, campaign, [n for n, kind in kinds.items() if not kind.startswith(_PREPARING)]
    )
    return not any(e.dice or e.highlights or e.kind in ("session start", "tick") for e in rest)


def start(tx: Transaction, title: str | None) -> tuple[int | None, Result]:
    """Also gives the number of a session that was left open, and so needs its recap."""
    require_first_delivery(tx)
    before, reuse = tx.true_table, _is_unplayed(tx)
    result = record(tx, terms_for(tx, "session start", {"title": title, "reuse": reuse}))
    left_open = None if reuse or before.session_ended else before.session
    opened = (
        *(_offers(tx, "end", left_open) if left_open else ()),
        *_offers(tx, "start", tx.true_table.session),
    )
    return left_open, replace(result, opened=opened)


def end(tx: Transaction) -> Result:
    require_first_delivery(tx)
    result = record(tx, terms_for(tx, "session end", {}))
    return replace(result, opened=tuple(_offers(tx, "end", tx.true_table.session)))


def start_if_due(tx: Transaction) -> tuple[int | None, Result, int] | None:
    """For the calendar, with the channel to say so in.

    Sessions missed while the bot was down count as one.
    """
    campaign, now = tx.campaign, int(datetime.fromisoformat(tx.caller.at).timestamp())
    if campaign.due_at is None or campaign.due_at > now:
        return None
    span = hours_of(tx.true_table.option(CALENDAR)) * 3600
    campaigns.amend(
        tx.connection, campaign.id, due_at=now + span - (now - campaign.due_at) % span if span else None
    )
    linked = sorted(
        campaigns.channels_of(tx.connection, campaign.id), key=lambda id: id in campaign.places.private
    )
    return (*start(tx, None), linked[0]) if span and linked else None


def recap(tx: Transaction, session: int | None = None) -> Recap:
    campaign, latest = tx.campaign.id, tx.table.session
    number = latest if session is None else session
    tx.table.require_session(number)
    kinds = entries.kinds_in_session(tx.connection, campaign, number)
    undone = entries.reversed_since(tx.connection, campaign, min(kinds, default=0))
    told = [n for n, kind in kinds.items() if n not in undone and kind not in ("undo", *_ONLY_SHEETS)]
    happened = [
        replace(e, text=Text(e.text.title), uses=())
        for e in tx.visible(entries.each(tx.connection, campaign, told))
    ]
    waiting = (card for card in cards.all_open(tx.connection, campaign) if tx.sight.sees_card(card))
    return Recap(
        number,
        recap_text(
            number, happened, [c.text.title for c in waiting if (c.request.session or latest) == number]
        ),
    )


def open_recap(tx: Transaction, session: int | None, anywhere: bool = False) -> Recap:
    """As the channel may see it; or, for one posted elsewhere, as everyone may."""
    tx.openly = True
    if anywhere:
        tx.caller = replace(tx.caller, in_private_thread=False)
        tx.now_holds(replace(tx.campaign, places=campaigns.Places()))
    return recap(tx, session)


def note_recap(tx: Transaction, posted: PostedRecap) -> None:
    campaigns.amend(tx.connection, tx.campaign.id, recap=posted)
