"""`/track`: moving a trait such as Sanity in play, within its bounds."""

from ..basics.refusal import Refusal
from ..basics.words import listing, text
from ..dice.plain import parse_plain
from ..play.draft import Draft
from ..play.lookup import find_trait
from ..play.table import Table
from ..play.terms import Scene, Terms
from ..play.traits import check_trait
from ..state.sheet import Trait
from .gains import raised


def is_tracked(table: Table, trait: Trait) -> bool:
    return table.rules.rule_of(trait).tracked or table.category(trait.category).tracked


def track(scene: Scene, trait: str, change: str) -> Terms:
    table, who = scene.table, scene.who
    found = find_trait(table, who, trait)
    if not is_tracked(table, found):
        others = [t.name for t in table.rules.listed.values() if is_tracked(table, t)]
        advice = (
            f"`/track` moves {listing(others[:10])}." if others else f"{table.rules.name} tracks no traits."
        )
        raise Refusal(f"{found.name} is not tracked in play. {advice} `/character set` changes the rest.")
    dice, cap = parse_plain(change), max(found.rating, table.game.cap(table, who, found))
    if change.strip()[:1] not in "+-−–":
        raise Refusal(
            f"Say whether that is lost or gained: `-{dice}` or `+{dice}`. `/character set` sets a rating."
        )
    check_trait(table, who, found, past_cap=True)
    low, high = (max(0, min(cap, found.rating + end)) for end in dice.range)
    if low == high == found.rating:
        raise Refusal(f"That leaves {who.name}'s {found.name} at {found.rating}. It runs from 0 to {cap}.")
    signed = f"{'' if str(dice).startswith('−') else '+'}{dice}"

    def settle(draft: Draft) -> str:
        amount, faces = dice.roll(draft.roll)
        new = raised(draft, who, found, amount)
        draft.put(who, [found.at(new)])
        draft.say(f"🎲 {signed}: {faces}" if dice.groups else "")
        draft.say(
            f"{found.name} {found.rating} → {new}{', its limit' if new != found.rating + amount else ''}"
        )
        if new < found.rating:
            draft.highlight("setback", f"{who.name}: {found.name} {found.rating} → {new}")
        return (
            f"{who.name} {'gains' if new > found.rating else 'loses'} {abs(new - found.rating)} {found.name}"
        )

    stakes = f"{found.name} {found.rating} → {low}{f' to {high}' * (high > low)}"
    words = text(f"{who.name} asks to track {found.name} {signed}", [stakes])
    return Terms(scene, words, settle, about=[who.slot("trait", found.name)])
