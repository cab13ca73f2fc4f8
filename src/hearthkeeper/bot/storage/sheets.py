"""Sheets: finding just those that a command needs, and saving those that it changed."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, bindparam, func, or_, select, text, union_all

from ...engine import Sheet, Trait
from ...engine.basics.names import fold, loose
from ...engine.play.selection import COUNT, EVERY_SHEET, IN_PLAY, TAUGHT, Selector
from ...engine.state.codec import dump_covers, dump_sheet, load_covers, load_sheet, to_json
from .schema import sheets

_MOST_MATCHES = 30  # for part of a name; a list of suggestions holds 25
_MOST_TEACHING = 200  # sheets whose own traits are offered to the others

_own = sheets.c.campaign_id == bindparam("campaign")
_bodies = select(sheets.c.owner, sheets.c.body).where(_own)
_in_play = sheets.c.status.in_(["active", "hidden"])
_COLUMNS = {"owner": sheets.c.owner, "name": sheets.c.name, "player": sheets.c.player}
# A union, since SQLite would answer an OR by reading every sheet of the campaign.
_BY_COLUMN = union_all(
    *(_bodies.where(column.in_(bindparam(by, expanding=True))) for by, column in _COLUMNS.items())
)
_TAUGHT = (
    select(sheets.c.taught)
    .where(_own, sheets.c.taught.is_not(None))
    .order_by(sheets.c.owner)
    .limit(_MOST_TEACHING)
)
_SAVE = text(
    "INSERT INTO sheets (campaign_id, owner, body, name, words, player, status, taught) "
    "VALUES (:campaign, :owner, :body, :name, :words, :player, :status, :taught) "
    "ON CONFLICT (campaign_id, owner) DO UPDATE SET body = :body, name = :name, words = :words, "
    "player = :player, status = :status, taught = :taught"
)

Row = Mapping[str, Any]


@dataclass
class Found:
    """All that has been loaded of one campaign's sheets. `parse` is slow, so it is left to the caller."""

    selectors: set[Selector] = field(default_factory=set)
    bodies: dict[int, str] = field(default_factory=dict)
    taught: Sequence[str] = ()
    in_play: int = 0
    last_owner: int = 0


def load(connection: Connection, campaign: int, selectors: Collection[Selector], found: Found) -> None:
    """Add what the selectors pick to `found`."""
    keys = {"campaign": campaign}
    wanted = {by: [value for kind, value in selectors if kind == by] for by in (*_COLUMNS, "word")}
    queries: list[Any] = []
    if EVERY_SHEET in selectors:
        queries.append(_bodies)
    if IN_PLAY in selectors:
        queries.append(_bodies.where(_in_play))
    if words := [sheets.c.words.contains(f" {word} ", autoescape=True) for word in wanted.pop("word")]:
        queries.append(_bodies.where(sheets.c.owner.in_(select(sheets.c.owner).where(_own, or_(*words)))))
    queries.extend(_matching(str(value)) for kind, value in selectors if kind == "part of name")
    for query in queries:
        found.bodies.update(connection.execute(query, keys).all())
    if any(wanted.values()):
        found.bodies.update(connection.execute(_BY_COLUMN, {**keys, **wanted}).all())
    if TAUGHT in selectors:
        found.taught = connection.scalars(_TAUGHT, keys).all()
    if COUNT in selectors:
        in_play = select(func.count()).where(_own, _in_play).scalar_subquery()
        last = select(func.coalesce(func.max(sheets.c.owner), 0)).where(_own).scalar_subquery()
        found.in_play, found.last_owner = connection.execute(select(in_play, last), keys).one()
    found.selectors.update(selectors)


def _matching(part: str) -> Any:
    """Those in the open come first, so that hidden ones never crowd them out of a player's list."""
    begins = sheets.c.words.startswith(f" {part}", autoescape=True)
    best = (
        select(sheets.c.owner)
        .where(_own, sheets.c.status.is_not(None), sheets.c.words.contains(part, autoescape=True))
        .order_by(sheets.c.status, begins.desc(), sheets.c.owner)
        .limit(_MOST_MATCHES)
    )
    return _bodies.where(sheets.c.owner.in_(best))


def every_body(connection: Connection, campaign: int) -> dict[int, str]:
    return dict(connection.execute(_bodies, {"campaign": campaign}).all())


def parse(owner: int, body: str) -> Sheet:
    data = json.loads(body)
    return replace(
        load_sheet(owner, data),
        earned=data.get("earned", {}),
        covers=load_covers(owner, data.get("covers", ())),
        began_hidden=data.get("began_hidden", False),
    )


def parse_all(bodies: Mapping[int, str]) -> dict[int, Sheet]:
    return {owner: parse(owner, body) for owner, body in bodies.items()}


def parse_taught(stored: Sequence[str]) -> dict[str, Trait]:
    pairs = (pair for body in reversed(stored) for pair in json.loads(body))
    return {fold(name): Trait(name, category, 0) for name, category in pairs}


def to_row(sheet: Sheet, taught: Iterable[Trait]) -> Row:
    body = dump_sheet(sheet)
    body.update(earned=sheet.earned, covers=dump_covers(sheet.covers), began_hidden=sheet.began_hidden)
    pairs = [[trait.name, trait.category] for trait in taught]
    row: dict[str, Any] = {
        "owner": sheet.owner,
        "body": to_json(body),
        "taught": to_json(pairs) if pairs else None,
    }
    if not sheet.name:
        return {**row, "name": None, "words": None, "player": None, "status": None}
    if sheet.retired:
        status = "retired"
    else:
        status = "active" if sheet.is_known_to() and not sheet.hidden else "hidden"
    words = dict.fromkeys(map(loose, [sheet.name, *sheet.name.split()]))
    found_by = {"name": fold(sheet.name), "words": f" {' '.join(words)} ", "player": sheet.player}
    return {**row, **found_by, "status": status}


def save(connection: Connection, campaign: int, rows: Iterable[Row]) -> None:
    if own := [{"campaign": campaign, **row} for row in rows]:
        connection.execute(_SAVE, own)
