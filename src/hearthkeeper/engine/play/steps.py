"""The steps by which a trait is bought, and what each adds to its counters."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..basics import limits
from ..basics.messages import joined
from ..state.sheet import Sheet, Slot, Trait
from .counts import count_key, counters_of, rows_with, stored_count
from .describe import labelled, rating_moves
from .lookup import base_formula
from .scope import Scope
from .table import Table


def step_end(table: Table, who: Sheet, trait: Trait) -> int:
    """The rating after one step, whatever the cap."""
    rule = table.rules.step_rule(trait)
    category = table.category(trait.category)
    scope = Scope(table, who, trait)
    if category.lowers:
        return max(0, trait.rating - max(1, scope.value(rule.step)))
    opening = rule.opens_at
    if opening is None and not category.open_to_all:
        opening = base_formula(table, trait)
    if opening is not None and not trait.rating:
        return max(1, min(scope.value(opening), limits.RATING))
    return trait.rating + max(0, scope.value(rule.step))


def counted(scope: Scope, amounts: Mapping[str, int]) -> list[tuple[Slot, Any]]:
    """The marks of the scope's trait, once these are added to its counters."""
    trait = scope.trait
    assert trait  # only a trait has counters
    keeper = scope.table.keeper(scope.who, trait)
    marks = []
    for key, amount in amounts.items():
        period = scope.period(key)
        count = stored_count(keeper, key, trait, period) + amount
        rows = rows_with(scope.table.rules, keeper, key, trait, period, count)
        marks.append((keeper.slot("mark", count_key(key, trait)), rows))
    return marks


def counts_for_step(scope: Scope) -> dict[str, int]:
    assert scope.trait  # only a trait takes a step
    counters = counters_of(scope.table.rules, scope.trait).items()
    return {key: amount for key, rule in counters if (amount := scope.value(rule.on_raise))}


def count_moves(scope: Scope, amounts: Mapping[str, int]) -> str:
    """What `counted` does, in words."""
    assert scope.trait  # only a trait has counters
    moves = []
    for key, amount in amounts.items():
        held = scope.count(key)
        new = max(0, min(held + amount, limits.NUMBER))
        moves.append(rating_moves(scope.table.rules.counters[key].label, held, new))
    return labelled(scope.trait.name, joined(", ", moves)) if moves else ""


def step_scope(table: Table, who: Sheet, trait: Trait, new: int) -> Scope:
    return Scope(table, who, trait, new=new, rating=new)


def steps_to(table: Table, who: Sheet, trait: Trait, goal: int) -> Iterator[Scope]:
    """Each step on the way, with the counts that those before it have added. What is learned once has one."""
    lowers = goal < trait.rating
    while True:
        end = step_end(table, who, trait)
        is_last = end <= goal if lowers else end >= goal
        is_stuck = end >= trait.rating if lowers else end <= trait.rating
        if is_last or is_stuck or (table.category(trait.category).once and not lowers):
            yield step_scope(table, who, trait, goal)
            return
        scope = step_scope(table, who, trait, end)
        yield scope
        if counts := counts_for_step(scope):
            who = who.with_values(counted(scope, counts))
        trait = trait.at(end)
