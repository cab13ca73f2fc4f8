"""Requests that wait on a card, and what became of them."""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, insert, select, update

from ...engine import Question, Request, Terms, Text
from ...engine.codec import dump_text, load_question, load_text, plain
from ...engine.names import digest, fold
from .schema import new_id, requests, to_json

Status = Literal["open", "approved", "denied", "withdrawn", "lapsed"]


@dataclass(frozen=True, slots=True)
class Card:
    """A request with the terms last shown for it."""

    id: int
    request: Request
    text: Text
    fingerprint: str
    question: Question | None
    asked_at: str
    status: Status = "open"
    decided_by: int | None = None
    note: str | None = None
    entry: int | None = None
    channel_id: int | None = None
    message_id: int | None = None


_own = requests.c.campaign_id == bindparam("campaign")
_this = requests.c.id == bindparam("card")
_is_open = requests.c.status == "open"
_ADD = insert(requests)
_GET = select(requests).where(_own, _this)
_OPEN = select(requests).where(_own, _is_open).order_by(requests.c.interaction_id, requests.c.id)
_OPEN_KEYS = select(requests.c.id, requests.c.asked_by, requests.c.repeat_key).where(_own, _is_open)
_UPDATE = update(requests).where(_own, _this)
_CLOSE = _UPDATE.where(_is_open)


def repeat_key(request: Request) -> str:
    """The same for two requests for the same thing, however they were typed."""
    options = sorted((k, fold(v) if isinstance(v, str) else v) for k, v in request.options.items())
    whose = request.character or (None if request.by_gm else f"user {request.by}")
    return digest(to_json([request.action, whose, options, request.origin]))


def _body(card: Card) -> str:
    shown = {"text": dump_text(card.text), "fingerprint": card.fingerprint}
    return to_json(
        {"request": plain(card.request), "question": card.question and plain(card.question), **shown}
    )


def _card(row: Row[*tuple[Any, ...]]) -> Card:
    body = json.loads(row.body)
    question = body["question"] and load_question(body["question"])
    shown = Request(**body["request"]), load_text(body["text"]), body["fingerprint"], question
    fate = row.status, row.decided_by, row.note, row.entry, row.channel_id, row.message_id
    return Card(row.id, *shown, row.asked_at, *fate)


def add(connection: Connection, campaign: int, terms: Terms, at: str, interaction: int) -> Card:
    request = terms.scene.request
    card = Card(new_id(), request, terms.text, terms.fingerprint, terms.question, at)
    row = {"id": card.id, "campaign_id": campaign, "interaction_id": interaction, "status": "open"}
    asked = {
        "asked_by": request.by,
        "asked_at": at,
        "repeat_key": repeat_key(request),
        "origin": request.origin,
    }
    connection.execute(_ADD, {**row, **asked, "body": _body(card)})
    return card


def get(connection: Connection, campaign: int, id: int) -> Card | None:
    row = connection.execute(_GET, {"campaign": campaign, "card": id}).first()
    return _card(row) if row else None


def all_open(connection: Connection, campaign: int) -> list[Card]:
    return [_card(row) for row in connection.execute(_OPEN, {"campaign": campaign})]


def standing(connection: Connection, campaign: int, request: Request) -> tuple[int | None, int]:
    """The open card for the same thing, if there is one, and how many the asker has open."""
    rows, key = connection.execute(_OPEN_KEYS, {"campaign": campaign}).all(), repeat_key(request)
    return next((r.id for r in rows if r.repeat_key == key), None), sum(
        r.asked_by == request.by for r in rows
    )


def reword(connection: Connection, campaign: int, card: Card, terms: Terms) -> Card:
    card = replace(
        card,
        request=terms.scene.request,
        text=terms.text,
        fingerprint=terms.fingerprint,
        question=terms.question,
    )
    connection.execute(_UPDATE, {"campaign": campaign, "card": card.id, "body": _body(card)})
    return card


def close(
    connection: Connection,
    campaign: int,
    card: Card,
    status: Status,
    by: int,
    note: str | None = None,
    entry: int | None = None,
) -> Card:
    """Claim an open request. The update matches only an open row, so it succeeds once."""
    fate = {"status": status, "decided_by": by, "note": note, "entry": entry}
    if connection.execute(_CLOSE, {"campaign": campaign, "card": card.id, **fate}).rowcount != 1:
        raise RuntimeError(f"request {card.id} was closed by a writer that did not hold the lock")
    return replace(card, status=status, decided_by=by, note=note, entry=entry)


def amend(connection: Connection, campaign: int, id: int, **values: int | str) -> None:
    connection.execute(_UPDATE, {"campaign": campaign, "card": id, **values})
