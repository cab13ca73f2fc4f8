"""Spending AP, and the points that a swap paid."""

from ...costs import cost_row, price_of
from ...draft import Draft, require_points
from ...refusal import Refusal
from ...sheet import Sheet, Trait
from ...table import Table
from ...terms import Scene, Terms
from ...traits import claim_note, claim_trait, growth_title, next_rating
from .bad_traits import CATEGORY as BAD
from .bad_traits import LEVELS


def ap_step(table: Table, who: Sheet, trait: Trait, rating: int | None = None) -> tuple[int, int]:
    """The rating that AP would bring, and its price. A Bad Trait goes down."""
    row = cost_row(table, trait, "price")
    if row is None:
        raise Refusal(f"{trait.name} ({trait.category}) has no price in AP. Use `/character set`.")
    if trait.category != BAD:
        new = next_rating(table, who, trait, rating)
        return new, price_of(who, trait, row, new)
    new = trait.rating - 1 if rating is None else rating
    if not trait.rating:
        raise Refusal(f"{who.name} doesn't have {trait.name}. AP lower a Bad Trait that is on the sheet.")
    if not 0 <= new < trait.rating:
        raise Refusal(f"AP lower a Bad Trait. Give a `rating` below {trait.rating}, or leave it out.")
    return new, price_of(who, trait.at(new), row, trait.rating)


def _pay(draft: Draft, who: Sheet, price: int, first: str, then: str) -> None:
    """Empty the narrower pool before touching the wider."""
    narrow = min(price, who.pool(first))
    require_points(draft.table, who, then, price, extra=narrow)
    draft.say(
        *(draft.add(who, pool, -part) for pool, part in ((first, narrow), (then, price - narrow)) if part)
    )


def advance(scene: Scene, trait: str, category: str | None = None, rating: int | None = None) -> Terms:
    table, who = scene.table, scene.who
    found = claim_trait(table, who, trait, category)
    new, price = ap_step(table, who, found, rating)
    lowering = found.category == BAD

    def settle(draft: Draft) -> str:
        if lowering:
            line = (
                f"{found.name}: {LEVELS.get(found.rating, found.rating)} → {LEVELS.get(new, new or 'gone')}"
            )
            draft.set(who.slot("trait", found.name), found.at(new) if new else None)
            draft.highlight("growth", f"{who.name}: {line}")
        else:
            line = draft.grow(who, found, new)
        draft.say(line)
        _pay(draft, who, price, f"focus@{found.key}", "ap")
        draft.say(claim_note(who, found, category))
        return f"{who.name} spends {price} AP on {found.name}"

    title = f"{who.name} asks to lower {found.name}" if lowering else growth_title(table, who, found, new)
    return scene.certain(f"{title}, for {price} AP", settle)


def buy(scene: Scene, trait: str, price: int | None = None, category: str | None = None) -> Terms:
    table, who = scene.table, scene.who
    found = claim_trait(table, who, trait, category)
    row = cost_row(table, found, "points")
    if row is None or found.category == BAD:
        raise Refusal(
            f"Character and Skill Points don't buy {found.name} ({found.category}). Use `/advance`."
        )
    new = next_rating(table, who, found, None)
    cost = price_of(who, found, row, new, price)

    def settle(draft: Draft) -> str:
        draft.say(draft.grow(who, found, new))
        _pay(draft, who, cost, "skill_points" if found.category == "skill" else "", "character_points")
        draft.say(claim_note(who, found, category))
        return f"{who.name} buys {found.name}"

    return scene.certain(growth_title(table, who, found, new), settle)
