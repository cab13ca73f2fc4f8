"""Handing out what a rule gives: points into a pool, or ratings onto a trait."""

from collections.abc import Mapping

from ..basics import limits
from ..basics.messages import joined, msg
from ..play.draft import Draft
from ..play.lookup import lookup_trait
from ..play.scope import Scope
from ..play.traits import bounded, cap_for
from ..ruleset.formula import Node
from ..ruleset.working import rolled, shown
from ..state.sheet import Sheet, Trait
from .phrases import at_its_limit


def roll_gain(draft: Draft, gain: Node) -> tuple[int, str]:
    """The amount, and its dice in words; no words if it has none."""
    amount = rolled(gain, draft.roll)
    if gain.op == "number":
        return amount, ""
    dice = shown(gain)
    if gain.op == "dice" and gain.parts[0].number == 1:
        dice = f"d{gain.parts[1].number}"
    return amount, msg("{dice}: {amount}", dice=dice, amount=amount)


def raised(draft: Draft, who: Sheet, trait: Trait, amount: int) -> int:
    """The rating after a gain. It stops at the cap, and a rating already over that is kept."""
    wanted = trait.at(bounded(trait.rating + amount))
    return min(wanted.rating, max(trait.rating, cap_for(draft.table, draft.now(who.owner), wanted)))


def give(draft: Draft, who: Sheet, gives: Mapping[str, str | int], scope: Scope) -> list[str]:
    """Returns each change in words. A trial names the dice that will be rolled."""
    lines: list[str] = []
    for name, formula in gives.items():
        receiver = draft.table.rules.receiver(name)
        gain = scope.dice(formula)
        if draft.is_trial and gain.op != "number":
            label = receiver.name if isinstance(receiver, Trait) else draft.table.game.pool(receiver).label
            lines.append(msg("{receiver:capital} + {dice}", receiver=label, dice=shown(gain)))
            continue
        amount, dice = roll_gain(draft, gain)
        if isinstance(receiver, Trait):
            line = _to_trait(draft, who, receiver, amount)
        else:
            line = _to_pool(draft, who, receiver, amount)
        if dice:
            line = joined(" · ", [line, msg("🎲 {dice}", dice=dice)])
        lines.append(line)
    return [line for line in lines if line]


def _to_pool(draft: Draft, who: Sheet, pool: str, amount: int) -> str:
    held = draft.now(draft.table.holder(who, pool).owner).pools.get(pool, 0)
    lowest = -limits.POOL if draft.table.game.pool(pool).debt else min(held, 0)
    possible = max(lowest, min(held + amount, limits.POOL)) - held
    if possible == amount:
        return draft.add(who, pool, amount) if amount else ""
    if possible:
        return at_its_limit(draft.add(who, pool, possible))
    label = draft.table.game.pool(pool).label
    return at_its_limit(msg("{pool:capital} stays {held:figure}", pool=label, held=held))


def _to_trait(draft: Draft, who: Sheet, listed: Trait, amount: int) -> str:
    now = draft.now(who.owner)
    trait = lookup_trait(draft.table, now, listed.name)
    if trait is None or not who.name or (trait.key not in now.traits and len(now.traits) >= limits.TRAITS):
        return ""
    new = raised(draft, who, trait, amount)
    if new == trait.rating:
        return msg("{trait} stays {rating}, its limit", trait=trait.name, rating=new) if amount else ""
    growth = draft.grow(who, trait, new)
    return growth if new == trait.rating + amount else at_its_limit(growth)
