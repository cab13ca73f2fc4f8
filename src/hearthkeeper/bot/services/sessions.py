"""Starting and ending sessions, and their recaps."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ...engine import Refusal, Request, Text, propose
from ...engine.reports.recap import recap_text
from ..storage import campaigns, cards, entries
from ..storage.campaigns import PostedRecap
from .asking import repeat, terms_for
from .keeper import Unit
from .results import Opened, Result, open_card, record


@dataclass(frozen=True, slots=True)
class Recap:
    session: int
    text: Text


def _offers(unit: Unit, moment: str) -> list[Opened]:
    opened = []
    for action in unit.table.game.offers(moment):
        request = Request(action, unit.caller.user_id, by_gm=True)
        same, _ = cards.standing(unit.connection, unit.campaign.id, request)
        with suppress(Refusal):  # it has nothing to do this time
            terms = propose(unit.table, request)
            opened.append(replace(repeat(unit, same), repeated=False) if same else open_card(unit, terms))
    return opened


def start(unit: Unit, title: str | None) -> tuple[Recap | None, Result]:
    table = unit.table
    first = entries.of_session(unit.connection, unit.campaign.id, 1) if table.session == 1 else None
    reuse = first is not None and not any(entry.dice or entry.kind == "award" for entry in first)
    result = record(unit, terms_for(unit, "session start", {"title": title, "reuse": reuse}))
    left_open = not reuse and not table.session_ended
    opened = (*(_offers(unit, "end") if left_open else ()), *_offers(unit, "start"))
    return recap(unit, table.session) if left_open else None, replace(result, opened=opened)


def end(unit: Unit) -> tuple[Recap, list[Opened]]:
    record(unit, terms_for(unit, "session end", {}))
    opened = _offers(unit, "end")
    return recap(unit), opened


def recap(unit: Unit, session: int | None = None) -> Recap:
    campaign, latest = unit.campaign.id, unit.table.session
    number = latest if session is None else session
    unit.table.require_session(number)
    happened = entries.of_session(unit.connection, campaign, number)
    undone = entries.reversed_since(unit.connection, campaign, happened[0].id) if happened else {}
    standing = [entry for entry in happened if entry.id not in undone and not entry.undoes]
    waiting = cards.all_open(unit.connection, campaign) if number >= latest - 1 else []
    return Recap(number, recap_text(number, standing, [card.text.title for card in waiting]))


def note_recap(unit: Unit, posted: PostedRecap) -> None:
    campaigns.set_recap(unit.connection, unit.campaign.id, posted)
