"""Whom a button on a result is for."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...engine import Entry, Table
from ...engine.basics.messages import characters_in
from ...engine.play.selection import Selector
from . import ledger
from .transaction import Transaction


class CalledFor(NamedTuple):
    owners: Sequence[int]
    by_gm: bool
    is_secret: bool  # the channel was not told that they must roll


async def _own_character_among(tx: Transaction, owners: Collection[int]) -> int:
    """Or else the caller's active one. 0 if they have none."""

    def read(true_table: Table) -> int:
        view = tx.reader.view_of(true_table)
        active = view.acting(tx.caller.user_id)
        own = [who for who in (active, *view.played_by(tx.caller.user_id)) if who and not who.retired]
        concerned = [who for who in own if who.owner in owners]
        return next((who.owner for who in (*concerned, *own)), 0)

    return await tx.decide(read, [Selector("player", tx.caller.user_id)])


async def own_character_in(tx: Transaction, number: int) -> int:
    return await _own_character_among(tx, (await ledger.read_entry(tx, number, tx.reader.entry)).owners)


def _calling_for(entry: Entry | None, what: str) -> set[int]:
    """The characters whose own lines call for that roll."""
    lines = [line for line in entry.text.all_lines if f"`/roll {what}`" in line] if entry else []
    named = {owner for line in lines for owner in characters_in(line)}
    return named or set(entry.owners if entry and lines else ())


async def roll_called_for(tx: Transaction, number: int, what: str) -> CalledFor:
    """A GM rolls for all who must, and a player for their own character."""

    def both(table: Table, entry: Entry) -> tuple[set[int], set[int]]:
        seen_here = tx.reader_in(tx.caller.here).entry(table, entry)
        return _calling_for(tx.reader.entry(table, entry), what), _calling_for(seen_here, what)

    true_entry = await ledger.true_entry(tx, number)
    known, known_here = await tx.decide(lambda table: both(table, true_entry))
    owners = sorted(known)
    if not tx.is_gm:
        own = await _own_character_among(tx, known)
        owners = [own] if own else []
    return CalledFor(owners, tx.is_gm, is_secret=not (known - known_here).isdisjoint(owners))
