"""The message that stands for one of many tables: who runs it, who may join, and who has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine import Entry, Table
from ...engine.play.card import Location
from ...engine.play.namesakes import with_names
from ...engine.secrecy.reader import Reader
from ...engine.state.sittings import (
    SEAT,
    SITTING,
    Sitting,
    changes_to,
    read_seat,
    seated_in,
    sitting_changed_by,
)
from ..storage import posts
from .transaction import Transaction


class Seated(NamedTuple):
    name: str
    player: int


@dataclass(frozen=True, slots=True)
class Board:
    """It is shown only in its own table's channel, and says what is known there."""

    sitting: Sitting
    seated: Sequence[Seated]
    is_open: bool
    at: Location | None


_SHOWN_ON_A_BOARD = ("name", "player", "retired")


def _board(table: Table, sitting: Sitting, owners: Sequence[int], at: Location | None) -> Board:
    table.require_sheets(owners)
    known = map(Reader(place=sitting.place).sheet_without_secrets, map(table.sheet, owners))
    people = [who for who in known if who.name and not (who.hidden or who.retired)]
    seated = [Seated(name, who.player) for who, name in with_names(people)]
    return Board(sitting, seated, sitting.session in table.sittings, at)


def _changes_a_board(entry: Entry) -> bool:
    return bool(changes_to(SEAT, entry.changes) or changes_to(SITTING, entry.changes))


async def find_board(tx: Transaction, entry: Entry) -> Location | None:
    """Ask before the entry is saved: undoing a start takes the session's row away."""
    return await tx.load(posts.of_table, tx.campaign.id, entry.session) if _changes_a_board(entry) else None


async def board_after(tx: Transaction, entry: Entry, at: Location | None) -> Board | None:
    """If the entry has changed what a table's message says."""
    if not _changes_a_board(entry):
        return None

    def read(table: Table) -> Board | None:
        is_open = entry.session in table.sittings
        sitting = table.sittings.get(entry.session) or sitting_changed_by(entry.changes)
        vacated = [read_seat(change.slot.key)[1] for change in changes_to(SEAT, entry.changes)]
        owners = seated_in(table.campaign, entry.session) if is_open else vacated
        return _board(table, sitting, owners, at) if sitting else None

    return await tx.decide(read)


async def boards_of_those_changed(tx: Transaction, entry: Entry) -> list[Board]:
    """Those that show a character whom the entry has renamed, retired or handed over."""
    details = (change.slot for change in entry.changes if change.slot.kind == "detail")
    changed = {slot.owner for slot in details if slot.key in _SHOWN_ON_A_BOARD}
    if not changed:
        return []

    def read(table: Table) -> list[Board]:
        rosters = ((each, seated_in(table.campaign, each.session)) for each in table.sittings.values())
        return [_board(table, each, owners, None) for each, owners in rosters if changed.intersection(owners)]

    return [
        replace(board, at=await tx.load(posts.of_table, tx.campaign.id, board.sitting.session))
        for board in await tx.decide(read)
    ]
