"""Campaigns, their channels and their sheets."""

import json
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, null, select, union_all, update

from ...engine import Sheet
from ...engine.basics.names import fold
from ...engine.state.codec import dump_sheet, load_sheet
from ...engine.state.veil import Veil, load_veil
from .database import require_heavy_lane
from .schema import NO_SERVER, campaigns, channels, ledger, new_id, requests, sheets, to_json
from .statements import Prepared, change, fetch

_LIGHT_BYTES = 400_000  # of sheets that must be parsed
_CACHED_BYTES = 2_000_000


class Gms(NamedTuple):
    """`holders` are those last seen with a GM role: without a privileged intent, nobody can list them."""

    members: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    holders: tuple[int, ...] = ()


class Places(NamedTuple):
    """Where things go. 0 is wherever they were asked."""

    approvals: int = 0
    log: int = 0
    private: tuple[int, ...] = ()  # linked channels, and the approvals channel if a GM has said so
    used: tuple[int, ...] = ()  # every channel that cards have been sent to, where their buttons work


class PostedRecap(NamedTuple):
    session: int
    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    guild_id: int
    name: str
    system: str
    gms: Gms
    people: Mapping[str, str]  # display names as last seen, by user id
    recap: PostedRecap | None
    places: Places
    veil: Veil
    due_at: int | None
    entries: int
    sheets: Mapping[int, Sheet]
    # What the current interaction has already stored, if Discord delivered it before.
    seen_entry: int | None
    seen_request: int | None


_own_entries = ledger.c.campaign_id == campaigns.c.id
_interaction = bindparam("interaction", type_=ledger.c.interaction_id.type)
_HEAD = ("id", "guild_id", "name", "system", "gms", "people", "recap", "places", "veil", "due_at")


def _load_statement(*which: Any) -> Prepared:
    """One statement, so that a reader sees one moment without a transaction.

    Its first row is the campaign's.
    """
    head = (
        *(campaigns.c[name] for name in _HEAD),
        select(func.max(ledger.c.number)).where(_own_entries).scalar_subquery(),
        select(func.min(ledger.c.number))
        .where(_own_entries, ledger.c.interaction_id == _interaction)
        .scalar_subquery(),
        select(func.min(requests.c.id))
        .where(requests.c.campaign_id == campaigns.c.id, requests.c.interaction_id == _interaction)
        .scalar_subquery(),
    )
    own = select(null(), null(), *head).where(*which)
    held = (
        select(sheets.c.owner, sheets.c.body, *(null() for _ in head))
        .select_from(campaigns.join(sheets))
        .where(*which)
    )
    return Prepared(union_all(own, held))


_linked = select(channels.c.campaign_id).where(channels.c.id == bindparam("channel")).scalar_subquery()
_BY_CHANNEL = _load_statement(campaigns.c.id == _linked, campaigns.c.guild_id == bindparam("guild"))
_BY_ID = _load_statement(campaigns.c.id == bindparam("id"))
_ADD_SHEET = Prepared(insert(sheets))
_SAVE_SHEET = Prepared(
    update(sheets).where(
        sheets.c.campaign_id == bindparam("campaign"), sheets.c.owner == bindparam("number")
    ),
    "body",
)


class _Parsed:
    """The sheets most lately used, up to a size. Keyed by the stored text itself, so never stale."""

    def __init__(self) -> None:
        self.sheets: OrderedDict[tuple[int, str], Sheet] = OrderedDict()
        self._bytes, self._lock = 0, Lock()

    def get(self, owner: int, body: str) -> Sheet:
        return self.keep(body, self.sheets.get((owner, body)) or load_sheet(owner, json.loads(body)))

    def keep(self, body: str, sheet: Sheet) -> Sheet:
        with self._lock:
            if (key := (sheet.owner, body)) not in self.sheets:
                self.sheets[key], self._bytes = sheet, self._bytes + len(body)
            self.sheets.move_to_end(key)
            while self._bytes > _CACHED_BYTES or len(self.sheets) > 512:
                self._bytes -= len(self.sheets.popitem(last=False)[0][1])
        return sheet


_PARSED = _Parsed()


@lru_cache(maxsize=512)
def _gms(stored: str) -> Gms:
    return Gms(**{part: tuple(ids) for part, ids in json.loads(stored).items()})


def _places(stored: str | None) -> Places:
    if not stored:
        return Places()
    places = json.loads(stored)
    return Places(places["approvals"], places["log"], tuple(places["private"]), tuple(places["used"]))


def _load(connection: Connection, statement: Prepared, keys: Mapping[str, int]) -> Campaign | None:
    rows = fetch(connection, statement, keys)
    if not rows:
        return None
    head, bodies = (
        next(row for row in rows if row[0] is None),
        [(row[0], row[1]) for row in rows if row[0] is not None],
    )
    id, guild, name, system, gms, people, recap, places, veil, due_at, entries, seen_entry, seen_request = (
        head[2:]
    )
    if sum(len(key[1]) for key in bodies if key not in _PARSED.sheets) + len(veil or "") > _LIGHT_BYTES:
        require_heavy_lane(connection)
    return Campaign(
        id,
        guild,
        name,
        system,
        _gms(gms),
        json.loads(people),
        PostedRecap(*json.loads(recap)) if recap else None,
        _places(places),
        load_veil(json.loads(veil)) if veil else Veil(),
        due_at,
        entries or 0,
        {owner: _PARSED.get(owner, body) for owner, body in bodies},
        seen_entry,
        seen_request,
    )


def in_channel(
    connection: Connection, guild_id: int, channel_id: int, interaction_id: int
) -> Campaign | None:
    return _load(
        connection, _BY_CHANNEL, {"guild": guild_id, "channel": channel_id, "interaction": interaction_id}
    )


def by_id(connection: Connection, id: int, interaction_id: int = 0) -> Campaign | None:
    return _load(connection, _BY_ID, {"id": id, "interaction": interaction_id})


def all_ids(connection: Connection) -> list[int]:
    query = select(campaigns.c.id).where(campaigns.c.guild_id != NO_SERVER)
    return list(connection.scalars(query.order_by(campaigns.c.key)))


def names_in(connection: Connection, guild_id: int) -> dict[str, int]:
    query = select(campaigns.c.name, campaigns.c.id).where(campaigns.c.guild_id == guild_id)
    return {name: id for name, id in connection.execute(query.order_by(campaigns.c.key))}  # noqa: C416


def gms_in(connection: Connection, guild_id: int) -> dict[str, Gms]:
    query = select(campaigns.c.name, campaigns.c.gms).where(campaigns.c.guild_id == guild_id)
    return {name: _gms(gms) for name, gms in connection.execute(query.order_by(campaigns.c.key))}


def sending_to(connection: Connection, guild_id: int, channel_id: int) -> list[int]:
    """The campaigns whose approvals channel this is."""
    query = select(campaigns.c.id, campaigns.c.places).where(
        campaigns.c.guild_id == guild_id, campaigns.c.places.is_not(None)
    )
    return [id for id, places in connection.execute(query) if _places(places).approvals == channel_id]


def create(connection: Connection, guild_id: int, name: str, system: str, gms: Gms) -> int:
    id = new_id()
    key = str(id) if guild_id == NO_SERVER else fold(name)
    row = {"guild_id": guild_id, "key": key, "name": name, "system": system, "gms": to_json(gms._asdict())}
    change(connection, insert(campaigns), {"id": id, "people": "{}", **row})
    return id


def amend(connection: Connection, id: int, **values: Any) -> None:
    def stored(value: Any) -> Any:
        if isinstance(value, Gms | Places):
            return to_json(value._asdict())
        if isinstance(value, Veil):
            return to_json(value.dump()) if value.secrets else None
        return to_json(value) if isinstance(value, PostedRecap | dict) else value

    change(
        connection,
        update(campaigns).where(campaigns.c.id == id),
        {k: stored(v) for k, v in values.items()},
        expect=1,
    )


def channels_of(connection: Connection, id: int) -> list[int]:
    query = select(channels.c.id).where(channels.c.campaign_id == id).order_by(channels.c.id)
    return list(connection.scalars(query))


def link(connection: Connection, id: int, channel_id: int) -> None:
    change(connection, insert(channels), {"id": channel_id, "campaign_id": id})


def unlink(connection: Connection, *channel_ids: int) -> None:
    change(connection, delete(channels).where(channels.c.id.in_(channel_ids)))


def save_sheets(
    connection: Connection, id: int, changed: Iterable[Sheet], stored: Mapping[int, Sheet]
) -> None:
    bodies = {sheet.owner: to_json(dump_sheet(sheet)) for sheet in changed}
    if old := [{"campaign": id, "number": n, "body": body} for n, body in bodies.items() if n in stored]:
        change(connection, _SAVE_SHEET, *old)
    if new := [
        {"campaign_id": id, "owner": n, "body": body} for n, body in bodies.items() if n not in stored
    ]:
        change(connection, _ADD_SHEET, *new)
