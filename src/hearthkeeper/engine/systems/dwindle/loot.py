"""Loots: finding, paying and converting them."""

from ...basics.messages import msg
from ...basics.refusal import Refusal
from ...mechanics.convert import convert as convert_pool
from ...mechanics.earn import Chance, earn
from ...play.describe import labelled
from ...play.draft import Draft, require_points
from ...play.table import Table
from ...play.terms import ActionContext, Terms
from ...ruleset.formula import MOST_SIDES
from ...ruleset.working import ways_of
from ...state.sheet import Sheet
from .team import require_tier

HAUL = "haul"


def tier_die(table: Table, who: Sheet, tier: int) -> int:
    """An endeavor rolls the die that a haul of its Tier would."""
    return max(1, min(MOST_SIDES, max(ways_of(Chance(table, who, table.rules.earn[HAUL], tier).dice))))


def loot(context: ActionContext, tier: int) -> Terms:
    require_tier(context.table, tier)
    return earn(context, HAUL, str(tier))


def pay(context: ActionContext, amount: int, to: str | None = None) -> Terms:
    table = context.table
    who = context.who
    if amount < 1:
        raise Refusal(
            "Give `amount` as 1 or more. Loot comes in by a GM's `/award loot`, or another's payment."
        )
    payee = context.other("to", to) if to else None
    if payee and payee.owner == who.owner:
        raise Refusal(f"{who.name} can't pay themselves. Name another character, or leave `to` out.")
    require_points(table, who, "loot", amount)

    def settle(draft: Draft) -> str:
        draft.say(labelled(who.name, draft.add(who, "loot", -amount)))
        if not payee:
            return msg("{who} pays {amount} loot", who=who.name, amount=amount)
        draft.say(labelled(payee.name, draft.add(payee, "loot", amount)))
        return msg("{who} pays {amount} loot to {payee}", who=who.name, amount=amount, payee=payee.name)

    if payee:
        title = msg(
            "{who} asks to pay {amount} loot to {payee}", who=who.name, amount=amount, payee=payee.name
        )
    else:
        title = msg("{who} asks to pay {amount} loot", who=who.name, amount=amount)
    return context.certain(title, settle)


def convert(context: ActionContext, xp: int | None = None) -> Terms:
    return convert_pool(context, xp, "loot")
