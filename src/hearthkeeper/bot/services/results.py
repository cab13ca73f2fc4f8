"""Rolling the dice and writing down what they did."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ...engine import Entry, Refusal, Terms, make_entry, propose, resolve
from ..storage import campaigns, cards, entries
from ..storage.campaigns import Gms, PostedRecap
from ..storage.cards import Card
from .keeper import Unit


@dataclass(frozen=True, slots=True)
class Opened:
    """An open card, and who should hear of it."""

    card: Card
    gms: Gms
    repeated: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    entry: Entry
    next_step: str = ""
    opened: tuple[Opened, ...] = ()
    closed: tuple[Card, ...] = ()
    stale_recap: PostedRecap | None = None


def open_card(unit: Unit, terms: Terms) -> Opened:
    caller = unit.caller
    return Opened(
        cards.add(unit.connection, unit.campaign.id, terms, caller.at, caller.interaction_id),
        unit.campaign.gms,
    )


def posted_recap(unit: Unit) -> PostedRecap | None:
    """The recap that anything happening now must join."""
    recap, table = unit.campaign.recap, unit.table
    return recap if recap and table.session_ended and recap.session == table.session else None


def record(unit: Unit, terms: Terms, approved_by: int | None = None, undoes: int | None = None) -> Result:
    """The one place where dice fall and sheets change."""
    campaign, caller = unit.campaign, unit.caller
    outcome = resolve(terms, unit.dice)
    entry = make_entry(
        terms, outcome, id=campaign.entries + 1, at=caller.at, approved_by=approved_by, undoes=undoes
    )
    sheets = terms.scene.table.after(outcome.changes).sheets
    changed = (sheets[owner] for owner in {change.slot.owner for change in outcome.changes})
    campaigns.save_sheets(unit.connection, campaign.id, changed, campaign.sheets)
    entries.append(unit.connection, campaign.id, [entries.to_row(entry)], caller.interaction_id)
    unit.maybe_campaign = replace(campaign, sheets=sheets, entries=entry.id)
    opened = []
    for request in outcome.owed:
        with suppress(Refusal):  # the dice have fallen; a card that can't follow must not roll them back
            opened.append(open_card(unit, propose(unit.table, replace(request, origin=entry.id))))
    return Result(entry, outcome.next_step, tuple(opened), stale_recap=posted_recap(unit))
