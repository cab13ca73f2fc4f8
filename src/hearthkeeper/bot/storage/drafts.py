"""What someone has picked or typed, and not yet sent. A draft is its maker's alone, and is never history."""

import json
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ...engine.state.codec import Json, to_json
from .schema import drafts, new_id

Kind = Literal["wish", "form", "slip"]

KEPT_SECONDS = 7 * 86400

_of_campaign = drafts.c.campaign_id == bindparam("campaign")
_of_user = drafts.c.user_id == bindparam("user")
_this = drafts.c.id == bindparam("draft")
_ADD = insert(drafts)
_SWEEP = delete(drafts).where(_of_campaign, drafts.c.made_at < bindparam("before"))
_GET = select(drafts.c.body).where(_this, _of_campaign, _of_user, drafts.c.kind == bindparam("wanted"))
_SAVE = update(drafts).where(_this)
_REMOVE = delete(drafts).where(_this)


def add(connection: Connection, campaign: int, user: int, now: int, kind: Kind, body: Json) -> int:
    """Each new draft clears the campaign's old ones away."""
    id = new_id()
    row = {"id": id, "campaign_id": campaign, "user_id": user, "made_at": now, "kind": kind}
    connection.execute(_SWEEP, {"campaign": campaign, "before": now - KEPT_SECONDS})
    connection.execute(_ADD, {**row, "body": to_json(body)})
    return id


def get(connection: Connection, campaign: int, user: int, kind: Kind, id: int) -> Json | None:
    body = connection.scalar(_GET, {"draft": id, "campaign": campaign, "user": user, "wanted": kind})
    return None if body is None else dict(json.loads(body))


def save(connection: Connection, id: int, body: Json) -> None:
    connection.execute(_SAVE, {"draft": id, "body": to_json(body)})


def remove(connection: Connection, id: int) -> None:
    connection.execute(_REMOVE, {"draft": id})


def forget(connection: Connection, campaign: int, user: int) -> None:
    """Their own, and any other that holds their id."""
    theirs = (drafts.c.user_id == user) | drafts.c.body.contains(str(user))
    connection.execute(delete(drafts).where(drafts.c.campaign_id == campaign, theirs))
