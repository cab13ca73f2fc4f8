"""Traits that are staked on alike, so that the work for one serves them all."""

from ..mechanics import stake
from ..play.counts import counters_of
from ..play.groups import favor_of
from ..play.personal import limit_lift, own_numbers
from ..play.table import Table
from ..ruleset.formula import parse
from ..state.sheet import Sheet, Trait


def _asks_what_was_taken_for_it(table: Table, who: Sheet, trait: Trait) -> bool:
    category = table.category(trait.category)
    formulas = [table.rules.cap, category.cap, category.step, category.opens_at]
    formulas += (stake.row_of(table, who, trait), *(need.that for need in category.requires))
    trees = (parse(str(formula)).tree for formula in formulas if isinstance(formula, str))
    return any(node.op == "taken_for" for tree in trees for node in tree.walk())


def _is_ordinary(table: Table, who: Sheet, trait: Trait) -> bool:
    """Whether no rule and no mark tells it from the rest of its category."""
    rules = table.rules
    category = table.category(trait.category)
    is_named = any(trait.key in named for named in (rules.trait_rules, rules.replacing, rules.bases))
    is_marked = counters_of(rules, trait) or own_numbers(who, trait) or limit_lift(who, trait)
    if is_named or is_marked or "(" in trait.name or category.once or category.replaces:
        return False
    return not _asks_what_was_taken_for_it(table, who, trait)


def kind_of(table: Table, who: Sheet, trait: Trait) -> object:
    """The same for ordinary traits of one category, rating and favor. Any other is a kind of its own."""
    is_staked = not table.rules.develop and stake.row_of(table, who, trait)
    if not (is_staked and _is_ordinary(table, who, trait)):
        return trait.key
    return trait.category, trait.rating, favor_of(table, who, trait), trait.key in table.traits_of(who)
