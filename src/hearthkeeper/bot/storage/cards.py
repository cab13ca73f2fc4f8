"""Requests that wait on a card, and what became of them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from ...engine import Question, Request, Slot, Text
from ...engine.basics.names import digest, fold
from ...engine.state.codec import (
    Json,
    dump_text,
    dump_words,
    load_audience,
    load_sheet_tokens,
    load_text,
    load_words,
    plain,
)
from ...engine.state.ledger import Audience
from .database import Overtaken
from .schema import requests, to_json

Status = Literal["open", "approved", "denied", "withdrawn", "lapsed"]
Row = Mapping[str, Any]
Spends = tuple[tuple[int, str, int], ...]  # each owner, pool and amount that a card counts on

_BATCH = 500


class Shown(NamedTuple):
    """Terms, as a card shows them."""

    text: Text
    fingerprint: str
    brief: str = ""
    about: tuple[Slot, ...] = ()


@dataclass(frozen=True, slots=True)
class Card:
    """A request with the terms last shown for it."""

    id: int
    request: Request
    shown: Shown
    asked_at: str
    asked_in: int = 0  # the channel or thread
    asked_under: int = 0  # for a thread, its channel
    question: Question | None = None
    confirm: str = ""
    spends: Spends = ()
    # These mean what they do in an entry:
    audience: Audience = None
    private: bool = False
    as_known: Shown | None = None
    secret_sheets: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # What became of it:
    status: Status = "open"
    decided_by: int | None = None
    note: str | None = None
    entry: int | None = None
    channel_id: int | None = None
    message_id: int | None = None

    @property
    def is_secret(self) -> bool:
        return self.audience is not None and not self.private


class Outline(NamedTuple):
    """An open card without its bulk, which for an import can be megabytes."""

    id: int
    asked_by: int
    repeat_key: str
    audience: Audience
    spends: Spends


_own = requests.c.campaign_id == bindparam("campaign")
_this = requests.c.id == bindparam("card")
_is_open = requests.c.status == "open"
_FATE = ("status", "decided_by", "note", "entry", "channel_id", "message_id")
_CARDS = select(*(requests.c[name] for name in ("id", "body", "asked_at", *_FATE))).where(_own)
_GET = _CARDS.where(_this)
_OPEN = (
    select(*(requests.c[name] for name in Outline._fields))
    .where(_own, _is_open)
    .order_by(requests.c.interaction_id, requests.c.id)
)
_ADD = insert(requests)
_UPDATE = update(requests).where(_own, _this)
_CLAIM = _UPDATE.where(_is_open)


def repeat_key(request: Request, recurs: bool) -> str:
    """The same for two requests for the same thing, however they were typed."""
    options = sorted((k, fold(v) if isinstance(v, str) else v) for k, v in request.options.items())
    whose = request.character or (None if request.by_gm else f"user {request.by}")
    reason = fold(request.reason) if recurs else ""
    occasion = [request.origin, request.session, request.secret, request.place, reason]
    return digest(to_json([request.action, whose, options, occasion]))


def _dump_shown(shown: Shown) -> Json:
    return {**shown._asdict(), "text": dump_text(shown.text), "brief": dump_words(shown.brief)}


def _load_shown(data: Json) -> Shown:
    about = tuple(Slot(*slot) for slot in data.get("about", ()))
    return Shown(load_text(data["text"]), data["fingerprint"], load_words(data.get("brief", "")), about)


def _dump_question(question: Question) -> Json:
    menu = [[value, dump_words(label)] for value, label in question.menu]
    return {**plain(question), "prompt": dump_words(question.prompt), "menu": menu}


def _load_question(data: Json) -> Question:
    menu = tuple((value, load_words(label)) for value, label in data["menu"])
    return Question(**{**data, "prompt": load_words(data["prompt"]), "menu": menu})


def _columns(card: Card) -> dict[str, Any]:
    kept = ("asked_in", "asked_under", "confirm", "spends", "audience", "private", "secret_sheets")
    body = {
        "request": plain(card.request),
        "question": card.question and _dump_question(card.question),
        "as_known": card.as_known and _dump_shown(card.as_known),
        **_dump_shown(card.shown),
        **{key: getattr(card, key) for key in kept},
    }
    return {"body": to_json(body), "audience": to_json(card.audience), "spends": to_json(card.spends)}


def parse(row: Sequence[Any]) -> Card:
    """Keys that earlier releases did not write have defaults."""
    id, stored, asked_at, *fate = row
    body = json.loads(stored)
    return Card(
        id,
        Request(**body["request"]),
        _load_shown(body),
        asked_at,
        asked_in=body.get("asked_in", 0),
        asked_under=body.get("asked_under", 0),
        question=body["question"] and _load_question(body["question"]),
        confirm=body.get("confirm", ""),
        spends=tuple(map(tuple, body.get("spends", ()))),
        audience=load_audience(body.get("audience")),
        private=body.get("private", False),
        as_known=body.get("as_known") and _load_shown(body["as_known"]),
        secret_sheets=load_sheet_tokens(body.get("secret_sheets", {})),
        **dict(zip(_FATE, fate, strict=True)),
    )


def add(connection: Connection, campaign: int, card: Card, key: str, interaction: int) -> None:
    row = {"id": card.id, "campaign_id": campaign, "interaction_id": interaction, "status": "open"}
    asked = {"asked_by": card.request.by, "asked_at": card.asked_at, "origin": card.request.origin}
    connection.execute(_ADD, {**row, **asked, "repeat_key": key, **_columns(card)})


def get(connection: Connection, campaign: int, id: int) -> Card | None:
    row = connection.execute(_GET, {"campaign": campaign, "card": id}).first()
    return None if row is None else parse(row)


def rows(connection: Connection, campaign: int, ids: Sequence[int]) -> list[Sequence[Any]]:
    """In this order, for the caller to `parse`."""
    found = {}
    for start in range(0, len(ids), _BATCH):
        query = _CARDS.where(requests.c.id.in_(ids[start : start + _BATCH]))
        found.update({row.id: row for row in connection.execute(query, {"campaign": campaign})})
    return [found[id] for id in ids if id in found]


def outlines(connection: Connection, campaign: int) -> list[Outline]:
    """The open cards, oldest first."""
    return [
        Outline(id, by, key, load_audience(json.loads(audience)), tuple(map(tuple, json.loads(spends))))
        for id, by, key, audience, spends in connection.execute(_OPEN, {"campaign": campaign})
    ]


def owed_by(connection: Connection, campaign: int, entry: int) -> list[Card]:
    """The open cards that an entry called for."""
    query = _CARDS.where(_is_open, requests.c.origin == entry)
    return [parse(row) for row in connection.execute(query, {"campaign": campaign})]


def ids_naming(connection: Connection, campaign: int, user: int) -> list[int]:
    """Every request that may hold this person's id."""
    in_note = func.coalesce(requests.c.note, "").contains(str(user))
    named = requests.c.body.contains(str(user)) | in_note | (requests.c.decided_by == user)
    return list(connection.scalars(select(requests.c.id).where(_own, named), {"campaign": campaign}))


def to_row(card: Card) -> Row:
    """What it shows and says. Only `claim` closes one."""
    said = {
        "asked_by": card.request.by,
        "decided_by": card.decided_by,
        "note": card.note,
        "entry": card.entry,
    }
    return {"card": card.id, **said, **_columns(card)}


def save(connection: Connection, campaign: int, card: Card) -> None:
    as_loaded = _UPDATE.where(requests.c.status == card.status)
    if not connection.execute(as_loaded, {"campaign": campaign, **to_row(card)}).rowcount:
        raise Overtaken


def rewrite(connection: Connection, campaign: int, changed: Sequence[Row]) -> None:
    if changed:
        connection.execute(_UPDATE, [{"campaign": campaign, **row} for row in changed])


def claim(connection: Connection, campaign: int, closed: Card) -> None:
    """Close a request. The update matches only an open row, so it succeeds once."""
    fate = {name: getattr(closed, name) for name in ("status", "decided_by", "note", "entry")}
    if not connection.execute(_CLAIM, {"campaign": campaign, "card": closed.id, **fate}).rowcount:
        raise Overtaken


def refill_columns(connection: Connection, campaign: int) -> None:
    """For a migration: the open cards' columns that are read off their bodies."""
    for row in connection.execute(_CARDS.where(_is_open), {"campaign": campaign}).all():
        save(connection, campaign, parse(row))
