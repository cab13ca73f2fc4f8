"""Loots: finding, paying and converting them."""

from ...mechanics.convert import convert as convert_pool
from ...mechanics.earn import Chance, earn
from ...mechanics.pay import payment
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
    """As `/pay`, also under a file from before pools could be marked as spendable."""
    return payment(context, "loot", amount, to)


def convert(context: ActionContext, xp: int | None = None) -> Terms:
    return convert_pool(context, xp, "loot")
