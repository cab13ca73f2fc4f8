"""What a character gains in a session, from their ledger entries."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from ..actions.catching_up import CATCH_UP
from ..mechanics.convert import becomes_at_once, rate_of
from ..mechanics.saving import marks_counted
from ..mechanics.tick import tick_key
from ..play.counts import count_key
from ..play.table import Table
from ..state.ledger import Counting, Entry, earnings
from ..state.sheet import Change, Sheet, Trait
from ..state.sittings import NO_SESSION


def _standing(recent: Sequence[Entry], undone: Collection[int]) -> list[Entry]:
    return [entry for entry in recent if entry.id not in undone and not entry.undoes]


def _sessions_in(table: Table, standing: Sequence[Entry]) -> int:
    """From the first of these entries to now. With many tables, only those that the character was at."""
    if table.has_many_tables:
        return max(1, len({entry.session for entry in standing if entry.in_session} - {NO_SESSION}))
    return table.session - min((entry.session or 1 for entry in standing), default=1) + 1


def _gain(table: Table, who: Sheet, pool: str, entry: Entry) -> int:
    """Points that turn into others by themselves are counted by what is left, and by what they became."""
    slot = table.holder(who, pool).slot("pool", pool)
    earned = earnings(entry.changes, Counting(entry.corrects))
    to = becomes_at_once(table, pool)
    became = earned.get(who.slot("pool", to), 0) if to else 0
    if not became:
        return earned.get(slot, 0)
    left: int = sum(change.after - change.before for change in entry.changes if change.slot == slot)
    return left + became * rate_of(table, who, pool)


def points_pace(
    table: Table, who: Sheet, pool: str, recent: Sequence[Entry], undone: Collection[int]
) -> Fraction:
    """What play has brought. An imported sheet's points and a catch-up say nothing of the next session."""
    standing = _standing(recent, undone)
    gains = [
        (entry.session, _gain(table, who, pool, entry))
        for entry in standing
        if entry.in_session and entry.kind != CATCH_UP
    ]
    # A session whose award is still to come is left out.
    running = {session for session, _ in gains} & table.sittings.keys()
    awaited = running if table.has_many_tables else {table.session}
    sessions = _sessions_in(table, standing) - len(awaited - {session for session, gain in gains if gain > 0})
    return Fraction(max(0, sum(gain for _, gain in gains)), max(1, sessions))


def tick_pace(
    table: Table, who: Sheet, trait: Trait, recent: Sequence[Entry], undone: Collection[int]
) -> Fraction:
    """The share of recent sessions in which the trait was ticked."""
    standing = _standing(recent, undone)
    slot = who.slot("mark", tick_key(trait))
    ticked = {entry.session for entry in standing for c in entry.changes if c.slot == slot and c.after}
    return min(Fraction(1), Fraction(len(ticked), _sessions_in(table, standing)))


def _marks_added(change: Change) -> int:
    before = {row["per"]: int(row["count"]) for row in change.before or ()}
    return sum(max(0, int(row["count"]) - before.get(row["per"], 0)) for row in change.after or ())


def mark_pace(
    table: Table, who: Sheet, trait: Trait, recent: Sequence[Entry], undone: Collection[int]
) -> Fraction:
    """What rolls have added to the trait's counters. A count set by hand may be that of many sessions."""
    standing = _standing(recent, undone)
    keeper = table.keeper(who, trait)
    by_hand = {
        keeper.slot("mark", count_key(key, trait)): table.rules.counters[key].on_roll == 0
        for key in marks_counted(table, trait)
    }
    marks = sum(
        _marks_added(change)
        for entry in standing
        for change in entry.changes
        if change.slot in by_hand and (entry.play or by_hand[change.slot])
    )
    return Fraction(marks, _sessions_in(table, standing))
