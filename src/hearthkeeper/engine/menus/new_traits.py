"""The kinds of trait that a player may add under a name of their own."""

from collections.abc import Iterator
from typing import NamedTuple

from ..basics.names import parent_name
from ..mechanics import stake
from ..play.lookup import in_order
from ..play.table import Table
from ..reports.standing import actions_for
from ..ruleset.sheet_format import Category
from ..state.sheet import Sheet, Trait


class NewKind(NamedTuple):
    action: str
    category: Category
    parent: str = ""  # for a specialty, the trait that it narrows


def _actions(table: Table, who: Sheet, category: Category) -> list[str]:
    """Nothing is offered for typing that a wait would then refuse."""
    trait = Trait("", category.key, category.start)
    actions = [] if category.lowers else actions_for(table, who, trait)
    if stake.is_waiting(table, who) and stake.row_of(table, who, trait):
        actions = [action for action in actions if action != "advance"]
    return actions[:1]


def new_kinds(table: Table, who: Sheet) -> Iterator[NewKind]:
    """Each open category, and then a specialty for each rated trait that can have one."""
    categories = table.categories.values()
    narrowing = {each.qualified for each in categories if each.qualified not in ("", each.key)}
    for category in map(table.category, table.open_categories):
        if category.key not in narrowing:
            yield from (NewKind(action, category) for action in _actions(table, who, category))
    for trait in in_order(table, who):
        key = table.category(trait.category).qualified
        if key in narrowing and trait.rating and not parent_name(trait.name):
            category = table.category(key)
            yield from (NewKind(action, category, trait.name) for action in _actions(table, who, category))
