"""What a step of growth costs, by the book or by a house rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import limits
from .book import COST_WORDS, GIVEN
from .formula import parse_formula
from .refusal import Refusal
from .sheet import Sheet, Trait
from .traits import parent_name

if TYPE_CHECKING:
    from .table import Table


def cost_row(table: Table, trait: Trait, kind: str) -> str | None:
    """The formula for this trait, or None if it has no cost of this kind."""
    rows = table.category(trait.category).costs.get(kind, {})
    return rows.get(trait.favor) or rows.get("normal")


def step_cost(who: Sheet, trait: Trait, row: str, new: int) -> int:
    """The cost of the one step that ends at `new`; never below 0."""
    if row == GIVEN:
        raise Refusal(f"The price of {trait.name} varies. Use `/buy` and give its `price`.")
    skill = who.rating(parent_name(trait.name) or trait.name)
    values = {"new": new, "current": new - 1, "rating": new, "skill": skill}
    cost = parse_formula(row, COST_WORDS).value(values)
    if cost > limits.POINTS:
        raise Refusal(
            f"The house rule `{row}` comes to {cost} here, past the limit of {limits.POINTS:,}. "
            "A GM can change it with `/campaign cost`."
        )
    return max(cost, 0)


def price_of(who: Sheet, trait: Trait, row: str, new: int, given: int | None = None) -> int:
    """The price of every step up to `new`, or the one that the player gives where it varies."""
    if row == GIVEN and given is not None:
        if not 1 <= given <= limits.POINTS:
            raise Refusal(f"Give a `price` from 1 to {limits.POINTS:,}.")
        return given
    price = sum(step_cost(who, trait, row, step) for step in range(trait.rating + 1, new + 1))
    if given not in (None, price):
        raise Refusal(f"{trait.name} has a fixed price of {price}. Leave `price` out.")
    return price
