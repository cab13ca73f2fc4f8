"""Loots: finding, paying and converting them."""

from ...basics.refusal import Refusal
from ...mechanics.convert import convert as convert_pool
from ...mechanics.earn import Chance, earn
from ...play.draft import Draft, require_points
from ...play.table import Table
from ...play.terms import Scene, Terms
from ...ruleset.formula import MOST_SIDES
from ...ruleset.working import ways_of
from ...state.sheet import Sheet
from .team import require_tier

HAUL = "haul"


def tier_die(table: Table, who: Sheet, tier: int) -> int:
    """An endeavor rolls the die that a haul of its Tier would."""
    return max(1, min(MOST_SIDES, max(ways_of(Chance(table, who, table.rules.earn[HAUL], tier).dice))))


def loot(scene: Scene, tier: int) -> Terms:
    require_tier(scene.table, tier)
    return earn(scene, HAUL, str(tier))


def pay(scene: Scene, amount: int, to: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    if amount < 1:
        raise Refusal(
            "Give `amount` as 1 or more. Loot comes in by a GM's `/award loot`, or another's payment."
        )
    payee = scene.other("to", to) if to else None
    if payee and payee.owner == who.owner:
        raise Refusal(f"{who.name} can't pay themselves. Name another character, or leave `to` out.")
    require_points(table, who, "loot", amount)
    what = f"{amount} loot" + (f" to {payee.name}" if payee else "")

    def settle(draft: Draft) -> str:
        draft.say(f"{who.name}: {draft.add(who, 'loot', -amount)}")
        if payee:
            draft.say(f"{payee.name}: {draft.add(payee, 'loot', amount)}")
        return f"{who.name} pays {what}"

    return scene.certain(f"{who.name} asks to pay {what}", settle)


def convert(scene: Scene, xp: int | None = None) -> Terms:
    return convert_pool(scene, xp, "loot")
