"""What a character gains in a session, from their ledger entries."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from ..actions.imports import POINTS
from ..mechanics.tick import tick_key
from ..play.table import Table
from ..state.ledger import Entry
from ..state.sheet import Sheet, Trait


def points_pace(
    table: Table, who: Sheet, pool: str, earliest: Sequence[Entry], latest: Sequence[Entry]
) -> Fraction:
    """Since they joined, less what they brought along. `latest` are the entries of this session."""
    slot = who.slot("pool", pool)
    joining = [entry for entry in earliest if entry is earliest[0] or entry.kind == POINTS]
    brought = sum(c.after - c.before for entry in joining for c in entry.changes if c.slot == slot)
    sessions = table.session - (earliest[0].session if earliest else 1)
    # A session whose award is still to come is left out.
    if any(c.slot == slot and c.after > c.before for entry in latest for c in entry.changes):
        sessions += 1
    return Fraction(max(0, who.earned.get(pool, 0) - brought), max(1, sessions))


def tick_pace(
    table: Table, who: Sheet, trait: Trait, recent: Sequence[Entry], undone: Collection[int]
) -> Fraction:
    """The share of recent sessions in which the trait was ticked."""
    standing = [entry for entry in recent if entry.id not in undone and not entry.undoes]
    slot = who.slot("mark", tick_key(trait))
    ticked = {entry.session for entry in standing for c in entry.changes if c.slot == slot and c.after}
    return Fraction(len(ticked), table.session - min((entry.session for entry in standing), default=1) + 1)
