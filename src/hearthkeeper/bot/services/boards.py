"""The message that stands for one of many tables: who runs it, who may join, and who has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...engine import Entry, Table
from ...engine.play.card import Location
from ...engine.play.namesakes import told_apart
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
    """It is shown only in its own table's channel, so it keeps nothing from its readers."""

    sitting: Sitting
    seated: Sequence[Seated]
    is_open: bool
    at: Location | None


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
        table.require_sheets(owners)
        people = [who for who in map(table.sheet, owners) if who.name and not (who.hidden or who.retired)]
        seated = [Seated(name, who.player) for name, who in zip(told_apart(people), people, strict=True)]
        return Board(sitting, seated, is_open, at) if sitting else None

    return await tx.decide(read)
