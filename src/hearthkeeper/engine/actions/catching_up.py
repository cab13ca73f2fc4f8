"""Bringing a late joiner level with what the party has earned."""

from statistics import median_low

from ..basics.messages import msg
from ..basics.refusal import Refusal
from ..basics.words import figure, listing
from ..mechanics.track import follow_rises
from ..play.describe import amount_of, labelled
from ..play.draft import Draft
from ..play.scope import awarded_pools
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..state.sheet import Sheet, place_token
from .awards import earned, pool_named

CATCH_UP = "award catch-up"


def _pools_to_level(table: Table, who: Sheet, typed: str | None) -> list[str]:
    """A pool that feeds others comes first, since levelling it may level them too."""
    rules = table.rules
    awarded = awarded_pools(table)
    pools = awarded if awarded and typed is None else [pool_named(table, who, typed)]
    feeding = {*rules.convert, *(track.of for track in rules.tracks.values())}
    return sorted(pools, key=lambda pool: pool not in feeding)


def _middles(table: Table, others: list[Sheet], pools: list[str]) -> dict[str, int]:
    """One outlier doesn't set the level, and neither do other newcomers, who have earned nothing."""
    earners = [other for other in others if any(earned(table, other, pool) > 0 for pool in pools)]
    own = (pool for pool in pools if not table.game.pool(pool).shared)
    return {pool: median_low([earned(table, other, pool) for other in earners] or [0]) for pool in own}


def _levels(table: Table, others: list[Sheet], pools: list[str], named: bool) -> dict[str, int]:
    """What a pool turns into by itself is levelled after it. Before 1.2.0, only that was counted."""
    levels: dict[str, int] = {}
    for pool in pools:
        rule = table.rules.convert.get(pool)
        chain = [pool, rule.to] if rule and rule.at_once and not named else [pool]
        for key, level in _middles(table, others, chain).items():
            levels.setdefault(key, level)
    return levels


def catch_up(context: ActionContext, pool: str | None = None) -> Terms:
    table = context.table
    who = context.who
    pools = _pools_to_level(table, who, pool)
    # The result states the level, so it must not rest on anyone's secret points.
    others = [
        other.as_known_to([place_token(table.place)]) for other in table.party if other.owner != who.owner
    ]
    levels = _levels(table, others, pools, named=pool is not None)
    if not (others and levels):
        raise Refusal(
            f"There is nobody for {who.name} to draw level with. Use `{table.game.award_command(pools[0])}`."
        )
    own = {key: earned(table, who, key) for key in levels}
    if all(own[key] >= level for key, level in levels.items()):
        totals = listing(amount_of(table, who, key, own[key]) for key in levels)
        middles = listing(map(figure, levels.values()))
        raise Refusal(
            f"{who.name} has earned {totals}, and the party's middle is {middles}. Nothing is owed."
        )

    def settle(draft: Draft) -> str:
        given = []
        for key, level in levels.items():
            before = own[key] + draft.earned(who, key)
            if before >= level:
                continue
            given.append(amount_of(table, who, key, level - before))
            draft.say(labelled(who.name, draft.add(who, key, level - before)))
            draft.say(
                msg(
                    "Earned in all: {before:figure} → {after}, the middle of the party's totals.",
                    before=before,
                    after=amount_of(table, who, key, level),
                )
            )
            follow_rises(draft)
        draft.highlight("award", msg("{who}: +{amount} to catch up", who=who.name, amount=listing(given)))
        return msg("{who} catches up: {amount}", who=who.name, amount=listing(given))

    return context.certain(msg("{who} is to catch up", who=who.name), settle)
