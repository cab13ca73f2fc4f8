"""`/pay`, for whichever pools the rules leave to the player."""

from ..basics.refusal import Refusal
from ..basics.words import choices
from ..mechanics.pay import payment
from ..play.scope import spendable_pools
from ..play.terms import ActionContext, Terms
from .amounts import pool_named


def pay(context: ActionContext, amount: int, pool: str, to: str | None = None) -> Terms:
    table = context.table
    spendable = spendable_pools(table)
    if not spendable:
        raise Refusal(f"{table.rules.name} has no points that a player pays with. {table.rules.summary}")
    try:
        key = pool_named(table, context.who, pool)
    except Refusal as refusal:
        raise Refusal(
            f"There is no such `pool` to pay from. Use {choices(spendable)}.", refusal.near
        ) from None
    if key not in spendable:
        raise Refusal(f"`/pay` doesn't spend {table.game.pool(key).label}. Use {choices(spendable)}.")
    return payment(context, key, amount, to)
