"""Convert: one pool becomes another, at a rate."""

from ..basics import limits
from ..basics.names import loose, quote
from ..basics.refusal import Refusal
from ..basics.words import choices
from ..play.costs import table_price
from ..play.describe import amount_of
from ..play.draft import Draft, require_points
from ..play.scope import Scope
from ..play.table import Table
from ..play.terms import Scene, Terms
from ..state.sheet import Sheet


def rate_of(table: Table, who: Sheet, pool: str) -> int:
    rule = table.rules.convert[pool]
    return (
        table_price(table, who, rule.priced_as)
        if rule.priced_as
        else max(1, Scope(table, who).value(rule.rate))
    )


def _exchange(draft: Draft, who: Sheet, pool: str, gained: int, rate: int) -> str:
    table, to = draft.table, draft.table.rules.convert[pool].to
    line = f"{draft.add(who, pool, -gained * rate)} · {draft.add(who, to, gained)}"
    draft.highlight(
        "award",
        f"{who.name}: +{amount_of(table, who, to, gained)} from {amount_of(table, who, pool, gained * rate)}",
    )
    return line


def convert_at_once(draft: Draft, who: Sheet, pool: str) -> None:
    """For a pool that has just risen."""
    table, rule = draft.table, draft.table.rules.convert.get(pool)
    if rule and rule.at_once and who.name:
        rate, room = (
            rate_of(table, who, pool),
            limits.POOL - draft.now(table.holder(who, rule.to).owner).pools.get(rule.to, 0),
        )
        if (gained := min(who.pool(pool) // rate, room)) > 0:
            draft.say(f"{who.name}: {_exchange(draft, who, pool, gained, rate)}")


def _source(table: Table, typed: str | None) -> str:
    pools = list(table.rules.convert)
    named = [
        key
        for key in pools
        if typed is None or loose(typed) in (loose(key), loose(table.game.pool(key).label))
    ]
    if len(named) != 1:
        fault = f"{quote(typed)} is not converted here" if typed else "Say which `pool` to give up"
        raise Refusal(f"{fault}. Use {choices(pools)}.")
    return named[0]


def convert(scene: Scene, amount: int | None = None, pool: str | None = None) -> Terms:
    table, who, source = scene.table, scene.who, _source(scene.table, pool)
    held, rate, to = who.pool(source), rate_of(table, who, source), table.rules.convert[source].to
    if held < 0:
        raise Refusal(
            f"{who.name} owes {amount_of(table, who, source, -held)}, and a debt can't be converted. "
            "Clear it first."
        )
    if amount is not None and amount < 1:
        raise Refusal("Give the number to gain as 1 or more, or leave it out to convert all you can.")
    gained = amount or max(1, held // rate)
    require_points(table, who, source, gained * rate)
    trade = f"{amount_of(table, who, source, gained * rate)} into {amount_of(table, who, to, gained)}"

    def settle(draft: Draft) -> str:
        draft.say(_exchange(draft, who, source, gained, rate))
        return f"{who.name} turns {trade}"

    return scene.certain(f"{who.name} asks to turn {trade}", settle)
