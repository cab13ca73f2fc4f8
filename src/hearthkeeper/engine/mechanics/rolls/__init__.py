"""`/roll`: one module for each kind of play roll."""

from ...basics.refusal import Refusal
from ...dice.plain import has_dice
from ...play.lookup import lookup_trait
from ...play.terms import ActionContext, Terms
from . import plain, pool, summed, under


def roll(
    context: ActionContext, what: str, modifier: int = 0, difficulty: str | None = None, edge: int = 0
) -> Terms:
    rules = context.table.rules
    who = context.who_if_any
    if rules.roll.kind == "plain" or (
        has_dice(what) and not (who and lookup_trait(context.table, who, what))
    ):
        return plain.roll(context, what, modifier, difficulty, edge)
    if edge and not (rules.roll.kind == "under" and rules.roll.edge):
        raise Refusal(
            f"`edge` has no meaning for that roll in {rules.name}. Use `modifier`, or leave it out."
        )
    if rules.roll.kind == "under":
        return under.roll(context, what, modifier, difficulty, edge)
    added = pool.roll if rules.roll.kind == "pool" else summed.roll
    return added(context, what, modifier, difficulty)
