"""Loots: finding, paying and converting them."""

from fractions import Fraction

from ...draft import Draft, require_points, require_room
from ...odds import percent
from ...refusal import Refusal
from ...terms import Scene, Terms, in_play
from ...words import text
from .team import table_price, tier_die


def loot(scene: Scene, tier: int) -> Terms:
    who, die = scene.who, tier_die(scene.table, tier)
    require_room(scene.table, who, "loot", die)

    def settle(draft: Draft) -> str:
        face = draft.roll(die)
        draft.say(f"🎲 d{die}: {face}", draft.add(who, "loot", face))
        draft.highlight("award", f"{who.name}: +{face} loot from a Tier {tier} haul")
        return f"{who.name} finds {face} loot"

    lines = [f"Rolls a d{die}: 1 to {die} loot, each {percent(Fraction(1, die))}"]
    return Terms(scene, text(f"{who.name} asks to loot something of Tier {tier}", lines), settle)


def pay(scene: Scene, amount: int, to: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    if amount < 1:
        raise Refusal(
            "Give `amount` as 1 or more. Loot comes in by a GM's `/award loot`, or another's payment."
        )
    payee = in_play(table.character(to)) if to else None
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
    table, who = scene.table, scene.who
    held, rate = who.pool("loot"), table_price(table, "conversion")
    if held < 0:
        raise Refusal(
            f"{who.name} owes {-held} loot, and a debt can't be converted. Clear it with loot or income."
        )
    if xp is not None and xp < 1:
        raise Refusal("Give `xp` as 1 or more, or leave it out to convert all you can.")
    gained = xp or max(1, held // rate)
    require_points(table, who, "loot", gained * rate)

    def settle(draft: Draft) -> str:
        draft.say(f"{draft.add(who, 'loot', -gained * rate)} · {draft.add(who, 'xp', gained)}")
        draft.highlight("award", f"{who.name}: +{gained} XP from {gained * rate} loot")
        return f"{who.name} turns {gained * rate} loot into {gained} XP"

    return scene.certain(f"{who.name} asks to turn {gained * rate} loot into {gained} XP", settle)
