"""The points in a file, against those that a sheet already has."""

from collections.abc import Mapping, Sequence

from ..basics.messages import msg
from ..play.describe import amount_of, pool_label, pool_moves
from ..play.draft import Draft
from ..play.earnings import earned, earned_in_ledger
from ..play.scope import Scope
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..state.keys import Key
from ..state.sheet import Sheet

POINTS = "character points"


def _had(table: Table, holder: Sheet, pool: str) -> int:
    """All that has been in the pool. What it starts with is there to spend, though it was never earned."""
    start = table.game.pool(pool).start if holder.owner in table.sheets else 0
    counted = earned_in_ledger(table, holder, pool) + int(holder.marks.get(Key("spent", name=pool), 0))
    return max(earned(table, holder, pool), counted + start)


def _earn(draft: Draft, who: Sheet, pool: str, amount: int) -> tuple[str, str]:
    """Returns the change in words, and a warning if it passes the cap.

    The file's figure stands, since a cap may rest on what no sheet's file holds, such as a crew's vault.
    """
    table = draft.table
    holder = draft.now(table.holder(who, pool).owner)
    points = holder.pools.get(pool, 0) + amount
    cap = table.game.pool(pool).cap
    if amount <= 0 or cap is None or points <= Scope(draft.table_now, holder).value(cap):
        return draft.add(who, pool, amount), ""
    change = draft.move(who, pool, amount)
    draft.leave_uncounted(holder.slot("pool", pool), -amount)
    return change, msg("⚠ Over the cap, and kept: {over}.", over=amount_of(table, who, pool, points))


def _start_spent(table: Table, pool: str, was: int, points: int) -> int:
    """How much of a new sheet's starting points the file has used. That takes nothing off its earnings."""
    return max(0, min(was - points, table.game.pool(pool).start))


def points_conflict(table: Table, who: Sheet, pool: str, was: int, points: int, total: int) -> str:
    """A warning, if the file would take points away, or hand back some that were spent here.

    `total` is all that the file says was earned. One above the sheet's shows that the file is the newer.
    """
    holder = table.holder(who, pool)
    held = holder.pool(pool)
    earned_here = earned(table, holder, pool)
    label = pool_label(table, who, pool)
    if points == held:
        return ""
    if held != was:
        return msg(
            "⚠ {pool:capital}: {was:figure} when this was asked for, and {held:figure} now.",
            pool=label,
            was=was,
            held=held,
        )
    if points < held:
        lost = amount_of(table, who, pool, held - points)
        if total < earned_here:
            return msg("⚠ The file would take away {lost}.", lost=lost)
        return msg("⚠ The file has spent {spent} that the sheet still holds.", spent=lost)
    had = _had(table, holder, pool)
    if held < had and total <= earned_here:
        back = amount_of(table, who, pool, min(points, had) - held)
        return msg(
            "⚠ The file would hand back {back}, already used. What it bought stays, unless listed here.",
            back=back,
        )
    return ""


def set_points(
    draft: Draft,
    who: Sheet,
    pools: Mapping[str, int],
    totals: Mapping[str, int],
    refunds: Mapping[str, int] | None = None,
) -> None:
    """`refunds` are the prices of the ratings that the file takes back."""
    table = draft.table
    before = table.sheet(who.owner)
    for pool, points in pools.items():
        holder = draft.now(table.holder(who, pool).owner)
        held = holder.pool(pool)
        if points == held:
            continue
        # What was spent here and comes back is not earned a second time.
        spent = _had(table, table.sheet(holder.owner), pool) - held if held >= 0 else 0
        handed_back = max(0, min((refunds or {}).get(pool) or points - held, spent))
        uncounted = handed_back if who.owner in table.sheets else -_start_spent(table, pool, held, points)
        draft.move(who, pool, uncounted)
        _, over = _earn(draft, who, pool, points - held - uncounted)
        draft.say(pool_moves(pool_label(table, who, pool), held, points), over)
    for pool, total in totals.items():
        total = max(total, draft.now(who.owner).pools.get(pool, 0))
        counted = earned_in_ledger(table, before, pool) + draft.earned(who, pool)
        if pool in pools or total > earned(table, before, pool):
            draft.mark(who, Key("spent", name=pool), total - counted or None)
            draft.say(msg("Earned in all: {total}", total=amount_of(table, who, pool, total)))
    draft.rises.clear()  # what these points once brought is on the sheet already


def import_points(
    context: ActionContext, pools: Mapping[str, Sequence[int]], totals: Mapping[str, int]
) -> Terms:
    """The points in a player's new sheet. They are added, so that an award made meanwhile is kept."""
    table = context.table
    who = context.who

    def settle(draft: Draft) -> str:
        for pool, (was, points) in pools.items():
            if used := _start_spent(table, pool, was, points):
                draft.say(draft.move(who, pool, -used))
            if gained := points - was + used:
                draft.say(*_earn(draft, who, pool, gained))
        for pool, total in totals.items():
            if (spent := total - draft.earned(who, pool)) > 0:
                draft.mark(who, Key("spent", name=pool), spent)
                draft.say(msg("Earned in all: {total}", total=amount_of(table, who, pool, total)))
        draft.rises.clear()
        return msg("{who} gets the points in the file", who=who.name)

    return context.certain(msg("{who} asks for the points in the file", who=who.name), settle)
