"""What a step of growth costs, by the ruleset or by a house rule."""

from dataclasses import replace

from ..basics import limits
from ..basics.refusal import Refusal
from ..ruleset.fields import GIVEN, NONE
from ..state.keys import cost_key
from ..state.reads import note
from ..state.sheet import CAMPAIGN, Sheet, Trait
from .scope import Scope
from .table import Table


class Row(str):
    """A cost's formula, with the table whose names it may use."""

    table: Table
    kind: str
    favor: str


def favored(table: Table, who: Sheet, trait: Trait) -> Trait:
    """The trait with the favor that prices it, which its category may take from another trait."""
    source = table.category(trait.category).favor_from
    return replace(trait, favor=getattr(who.trait(source), "favor", "normal")) if source else trait


def cost_row(table: Table, trait: Trait, kind: str) -> Row | None:
    """The formula for this trait, or None if it has no cost of this kind."""
    rows = table.category(trait.category).costs.get(kind, {})
    for favor in dict.fromkeys((trait.favor, "normal")):
        note(CAMPAIGN, "detail", cost_key(trait.category, kind, favor))
        if favor in rows:
            row = Row(rows[favor])
            row.table = table
            row.kind = kind
            row.favor = favor
            return None if row == NONE else row
    return None


def step_cost(who: Sheet, trait: Trait, row: Row, new: int, current: int | None = None) -> int:
    """The cost of the one step that ends at `new`; never below 0."""
    if row == GIVEN:
        spend = row.table.rules.spends.get(row.kind)
        command = spend.commands[0] if spend and spend.commands else "buy"
        raise Refusal(f"The price of {trait.name} varies. Ask with `/{command}`, and give its `price`.")
    scope = Scope(row.table, who, trait, new=new, rating=new, current=new - 1 if current is None else current)
    return max(0, min(scope.value(str(row)), limits.POOL))


def price_of(who: Sheet, trait: Trait, row: Row, new: int, given: int | None = None) -> int:
    """The price of every step to `new`, or the one that the player gives where it varies.

    What is learned once is priced at its rating alone, and a level taken off is priced as that level.
    """
    if row == GIVEN and given is not None:
        if not 1 <= given <= limits.POOL:
            raise Refusal(f"Give a `price` from 1 to {limits.POOL:,}.")
        return given
    if new < trait.rating:
        price = sum(step_cost(who, trait, row, level, level) for level in range(trait.rating, new, -1))
    else:
        first = new if row.table.category(trait.category).once else trait.rating + 1
        price = sum(step_cost(who, trait, row, step) for step in range(first, new + 1))
    if given not in (None, price):
        raise Refusal(f"{trait.name} has a fixed price of {price}. Leave `price` out.")
    return price


def table_price(table: Table, who: Sheet, category: str, new: int = 1) -> int:
    """A price that belongs to no trait. It is at least 1, so nothing comes from nothing."""
    priced = Trait(category, category, new - 1)
    row = cost_row(table, priced, "price")
    if row is not None and row != GIVEN:
        return max(1, step_cost(who, priced, row, new))
    # A stored house rule may say `given`, which has no meaning here. The ruleset's own row stands in.
    listed = table.rules.categories[category].costs.get("price", {}).get("normal", NONE)
    return 1 if listed in (GIVEN, NONE) else max(1, Scope(table, who, priced, rating=new).value(listed))
