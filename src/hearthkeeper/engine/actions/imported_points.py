"""The points in a file, against those that a sheet already has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..basics.messages import msg
from ..basics.refusal import Refusal
from ..mechanics.spend import way_to_pay
from ..mechanics.track import points_for_rising
from ..play.costs import price_of
from ..play.describe import amount_of, pool_label, pool_moves
from ..play.draft import Draft
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..state.keys import Key
from ..state.reads import unrecorded
from ..state.sheet import Sheet
from .awards import earned, earned_in_ledger

POINTS = "character points"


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
    if points < held and total < earned_here:
        lost = amount_of(table, who, pool, held - points)
        return msg("⚠ The file would take away {lost}.", lost=lost)
    if points < held:
        lost = amount_of(table, who, pool, held - points)
        return msg("⚠ The file has spent {spent} that the sheet still holds.", spent=lost)
    if held < earned_here and total <= earned_here:
        back = amount_of(table, who, pool, min(points, earned_here) - held)
        return msg("⚠ The file would hand back {back}, already spent.", back=back)
    return ""


def set_points(draft: Draft, who: Sheet, pools: Mapping[str, int], totals: Mapping[str, int]) -> None:
    table = draft.table
    before = table.sheet(who.owner)
    for pool, points in pools.items():
        holder = draft.now(table.holder(who, pool).owner)
        held = holder.pool(pool)
        if points == held:
            continue
        # What was spent here and comes back is not earned a second time.
        spent = earned(table, table.sheet(holder.owner), pool) - held if held >= 0 else 0
        draft.move(who, pool, handed_back := max(0, min(points - held, spent)))
        draft.add(who, pool, points - held - handed_back)
        draft.say(pool_moves(pool_label(table, who, pool), held, points))
    for pool, total in totals.items():
        total = max(total, draft.now(who.owner).pools.get(pool, 0))
        counted = earned_in_ledger(table, before, pool) + draft.earned(who, pool)
        if pool in pools or total > earned(table, before, pool):
            draft.mark(who, Key("spent", name=pool), total - counted or None)
            draft.say(msg("Earned in all: {total}", total=amount_of(table, who, pool, total)))
    draft.rises.clear()  # what these points once brought is on the sheet already


def points_used(table: Table, before: Sheet, after: Sheet, in_file: Mapping[str, int]) -> dict[str, int]:
    """The points held here that a file has spent elsewhere, in pools that it doesn't keep.

    A file with no points at all is only a list of ratings. It uses up nothing but what growth itself gave.
    """
    rules = table.rules
    from_growth = {name for track in rules.tracks.values() for name in track.gives}
    owed: Counter[str] = Counter()
    with unrecorded():
        for key, trait in after.traits.items():
            old = before.traits.get(key) or table.game.unlearned(
                before, trait.at(table.category(trait.category).start)
            )
            if trait.rating <= old.rating or table.category(trait.category).lowers:
                continue
            owed.subtract(points_for_rising(table, after, old, trait.rating))
            if way := way_to_pay(table, before, old):
                rule, row = way
                with suppress(Refusal):  # its price varies
                    owed[rule.pools[-1]] += price_of(before, old, row, trait.rating)
    unkept = (pool for pool in owed if pool not in in_file and (in_file or pool in from_growth))
    used = {pool: min(owed[pool], before.pools.get(pool, 0)) for pool in unkept}
    return {pool: amount for pool, amount in used.items() if amount > 0}


def import_points(
    context: ActionContext, pools: Mapping[str, Sequence[int]], totals: Mapping[str, int]
) -> Terms:
    """The points in a player's new sheet. They are added, so that an award made meanwhile is kept."""
    table = context.table
    who = context.who

    def settle(draft: Draft) -> str:
        for pool, (was, points) in pools.items():
            draft.say(draft.add(who, pool, points - was))
        for pool, total in totals.items():
            if (spent := total - pools.get(pool, (0, 0))[1]) > 0:
                draft.mark(who, Key("spent", name=pool), spent)
                draft.say(msg("Earned in all: {total}", total=amount_of(table, who, pool, total)))
        draft.rises.clear()
        return msg("{who} gets the points in the file", who=who.name)

    return context.certain(msg("{who} asks for the points in the file", who=who.name), settle)
