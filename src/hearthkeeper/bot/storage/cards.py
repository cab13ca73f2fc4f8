"""Requests that wait on a card, and what became of them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ...engine import Question, Request, Slot, Terms, Text
from ...engine.basics.names import digest, fold
from ...engine.state.codec import dump_text, load_text, plain
from .database import require_heavy_lane
from .schema import new_id, requests, to_json
from .statements import Prepared, change, fetch

Status = Literal["open", "approved", "denied", "withdrawn", "lapsed"]
Audience = tuple[str, ...] | None
_LIGHT_BYTES = 150_000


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
    audience: Audience = None  # for a secret, who besides the GMs may see it
    asked_in: int = 0  # the channel or thread
    brief: str = ""
    confirm: str = ""
    about: tuple[Slot, ...] = ()
    spends: tuple[tuple[int, str, int], ...] = ()  # the owner, pool and amount that it counts on

    def showing(self, terms: Terms, audience: Audience) -> "Card":
        request, text = terms.scene.request, terms.shown
        usual = next(
            (line for line in (*terms.text.lines, *(n for s in text.sections for n in s.lines)) if line), ""
        )
        return replace(
            self,
            request=request,
            text=text,
            fingerprint=terms.fingerprint,
            question=terms.question,
            audience=audience,
            brief=terms.brief or usual[:200],
            confirm=terms.scene.table.game.actions[request.action].confirm,
            about=tuple(terms.about),
            spends=tuple((slot.owner, slot.key, amount) for slot, amount in terms.spends.items() if amount),
        )


class Standing(NamedTuple):
    same: int | None  # the open card for the same thing
    own: int  # how many the asker has open
    waiting: int  # and everyone


_own = requests.c.campaign_id == bindparam("campaign")
_this = requests.c.id == bindparam("card")
_is_open = requests.c.status == "open"
_FATE = ("status", "decided_by", "note", "entry")
_COLUMNS = select(
    *(requests.c[name] for name in ("id", "body", "asked_at", *_FATE, "channel_id", "message_id"))
)
_IN_ORDER = (requests.c.interaction_id, requests.c.id)
_ADD = Prepared(
    insert(requests),
    "id",
    "campaign_id",
    "interaction_id",
    "status",
    "asked_by",
    "asked_at",
    "repeat_key",
    "origin",
    "body",
)
_GET = Prepared(_COLUMNS.where(_own, _this))
_OPEN = Prepared(
    select(requests.c.id, requests.c.asked_by, requests.c.repeat_key)
    .where(_own, _is_open)
    .order_by(*_IN_ORDER)
)
_UPDATE = update(requests).where(_own, _this)
_CLOSE = Prepared(_UPDATE.where(_is_open), *_FATE)
_EXTRAS = ("audience", "asked_in", "brief", "confirm", "about", "spends")


def repeat_key(request: Request, recurs: bool) -> str:
    """The same for two requests for the same thing, however they were typed."""
    options = sorted((k, fold(v) if isinstance(v, str) else v) for k, v in request.options.items())
    whose = request.character or (None if request.by_gm else f"user {request.by}")
    occasion = [
        request.origin,
        request.session,
        request.secret,
        request.place,
        fold(request.reason) if recurs else "",
    ]
    return digest(to_json([request.action, whose, options, occasion]))


def body_of(card: Card) -> str:
    shown = {
        "text": dump_text(card.text),
        "fingerprint": card.fingerprint,
        **{key: getattr(card, key) for key in _EXTRAS},
    }
    return to_json(
        {"request": plain(card.request), "question": card.question and plain(card.question), **shown}
    )


def _card(row: Sequence[Any]) -> Card:
    body = json.loads(row[1])
    asked = body["question"]
    question = asked and Question(**{**asked, "menu": tuple(map(tuple, asked["menu"]))})
    card = Card(
        row[0], Request(**body["request"]), load_text(body["text"]), body["fingerprint"], question, *row[2:]
    )
    if "audience" not in body:  # from 1.0.0
        return card
    extras = {key: body[key] for key in _EXTRAS}
    extras.update(
        about=tuple(Slot(*slot) for slot in body["about"]), spends=tuple(map(tuple, body["spends"]))
    )
    return replace(
        card, **{**extras, "audience": None if body["audience"] is None else tuple(body["audience"])}
    )


def add(
    connection: Connection,
    campaign: int,
    terms: Terms,
    audience: Audience,
    at: str,
    interaction: int,
    channel: int,
) -> Card:
    request = terms.scene.request
    card = Card(new_id(), request, terms.text, "", None, at, asked_in=channel).showing(terms, audience)
    row = {"id": card.id, "campaign_id": campaign, "interaction_id": interaction, "status": "open"}
    key = repeat_key(request, terms.scene.table.game.actions[request.action].recurs)
    asked = {"asked_by": request.by, "asked_at": at, "repeat_key": key, "origin": request.origin}
    change(connection, _ADD, {**row, **asked, "body": body_of(card)})
    return card


def each(connection: Connection, campaign: int, ids: Sequence[int]) -> Iterator[Card]:
    size = 0
    for id in ids:
        for row in fetch(connection, _GET, {"campaign": campaign, "card": id}):
            if (size := size + len(row[1])) > _LIGHT_BYTES:
                require_heavy_lane(connection)
            yield _card(row)


def get(connection: Connection, campaign: int, id: int) -> Card | None:
    return next(each(connection, campaign, [id]), None)


def open_ids(connection: Connection, campaign: int) -> list[int]:
    return [row[0] for row in fetch(connection, _OPEN, {"campaign": campaign})]


def all_open(connection: Connection, campaign: int) -> Iterator[Card]:
    return each(connection, campaign, open_ids(connection, campaign))


def resolved_as(connection: Connection, campaign: int, entry: int) -> Card | None:
    query = select(requests.c.id).where(_own, requests.c.status == "approved", requests.c.entry == entry)
    return next(each(connection, campaign, connection.scalars(query, {"campaign": campaign}).all()), None)


def ids_naming(connection: Connection, campaign: int, user: int) -> list[int]:
    """Every request that may hold this person's id."""
    named = (
        requests.c.body.contains(str(user))
        | func.coalesce(requests.c.note, "").contains(str(user))
        | (requests.c.decided_by == user)
    )
    return list(connection.scalars(select(requests.c.id).where(_own, named), {"campaign": campaign}))


def remove(connection: Connection, campaign: int, ids: Sequence[int]) -> None:
    if ids:
        change(
            connection,
            Prepared(delete(requests).where(_own, _this)),
            *({"campaign": campaign, "card": id} for id in ids),
        )


def standing(connection: Connection, campaign: int, terms: Terms) -> Standing:
    request, rows = terms.scene.request, fetch(connection, _OPEN, {"campaign": campaign})
    key = repeat_key(request, terms.scene.table.game.actions[request.action].recurs) if rows else ""
    return Standing(
        next((row[0] for row in rows if row[2] == key), None),
        sum(row[1] == request.by for row in rows),
        len(rows),
    )


def reword(connection: Connection, campaign: int, card: Card) -> Card:
    amend(connection, campaign, card.id, body=body_of(card))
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
    change(connection, _CLOSE, {"campaign": campaign, "card": card.id, **fate}, expect=1)
    return replace(card, status=status, decided_by=by, note=note, entry=entry)


def amend(connection: Connection, campaign: int, id: int, **values: int | str) -> None:
    change(connection, _UPDATE, {"campaign": campaign, "card": id, **values})
