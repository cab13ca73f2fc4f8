"""Keys of categories, traits, pools and values that nothing would use."""

from collections.abc import Iterator

from ...basics.messages import msg
from ...basics.names import loose
from ..format import Ruleset
from ..sheet_format import Category, TraitRule
from ..walking import keys_of, tables_in
from .idle import (
    Idle,
    can_be_ticked,
    fixed_cap,
    has_cost,
    has_other_caps,
    names_read,
    needing,
    traits_in,
    varies_for,
)

_OFF_THE_SHEET = ("label", "aliases", "costs", "numbers", "on_sheet", "note", "in_words")


def _can_be_studied(rules: Ruleset, category: Category) -> bool:
    for lesson in filter(None, (rules.train, rules.research)):
        if category.key in lesson.categories or (not lesson.categories and can_be_ticked(rules, category)):
            return True
        if varies_for(rules, lesson, category):
            return True
    return False


def _has_cap(rules: Ruleset, category: Category) -> bool:
    return (
        rules.cap is not None or category.cap is not None or has_other_caps(rules, traits_in(rules, category))
    )


def _category(rules: Ruleset, category: Category) -> Iterator[Idle]:
    here = ("categories", category.key)
    if not category.on_sheet:
        unused = (key for key in keys_of(Category) if key not in _OFF_THE_SHEET)
        yield from needing(msg("`on_sheet = true`"), here, category, unused)
        return
    if rules.roll.kind != "under":
        yield from needing(msg('`kind = "under"` in `[roll]`'), here, category, ["rolled_at"])
    if not _can_be_studied(rules, category):
        yield from needing(msg("a `[train]` or `[research]` for it"), here, category, ["learned_at"])
    if category.style == "words" and not category.levels:
        yield from needing(msg("`levels`, a word for each rating"), here, category, ["style"])
    if not _has_cap(rules, category):
        yield from needing(msg("a `cap`"), here, category, ["cap_note"])
    if category.most_each and not any(
        other.qualified == category.key != other.key for other in rules.categories.values()
    ):
        yield from needing(msg("a category whose `qualified` names this one"), here, category, ["most_each"])
    has_one_cost = not category.priced_as and all(len(rows) == 1 for rows in category.costs.values())
    if category.favor_from and has_one_cost and "favored" not in names_read(rules):
        yield from needing(msg("a cost for some favor besides `normal`"), here, category, ["favor_from"])
    if category.lowers and not any(has_cost(rules, category, kind) for kind in rules.spends):
        yield from needing(msg("a `costs.price`"), here, category, ["lowers"])
    if category.single and (category.most or 1) > 1:
        yield Idle((*here, "most"), msg("does nothing beside `single`, which allows one."))
    if category.once and category.start and not category.lowers:
        yield Idle(
            (*here, "start"), msg("gives everyone these traits already, so none can be learned `once`.")
        )
    cap = None if has_other_caps(rules, traits_in(rules, category)) else fixed_cap(rules, category)
    if cap is not None and category.start > cap:
        yield Idle((*here, "start"), msg("is over the cap of {cap}.", cap=cap))
    if cap is not None and len(category.levels) > max(cap, 0):
        yield Idle((*here, "levels"), msg("has words for ratings over the cap of {cap}.", cap=cap))


def _categories(rules: Ruleset) -> Iterator[Idle]:
    for category in rules.categories.values():
        yield from _category(rules, category)
    if rules.style == "words" and not any(category.levels for category in rules.categories.values()):
        yield Idle(("style",), msg("does nothing without a category that has `levels`."))
    for key in rules.form:
        if not rules.categories[key].on_sheet:
            yield Idle(("form",), msg("names `{category}`, which is not on the sheet.", category=key))


def _traits(rules: Ruleset) -> Iterator[Idle]:
    for name, rule in rules.traits.items():
        here = ("traits", name)
        trait = rules.listed_trait(name)
        assert trait  # the check has seen to it
        category = rules.categories[trait.category]
        if trait.key not in rules.new_sheet and trait.key not in rules.group_sheet:
            yield from needing(msg("a `starts_with` that puts it on a new sheet"), here, rule, ["start"])
        if category.tracked and not rule.tracked and "tracked" in rule.model_fields_set:
            yield Idle((*here, "tracked"), msg("does nothing, since its whole category is `tracked`."))
        if not can_be_ticked(rules, category):
            yield from needing(msg("a category that can be ticked"), here, rule, ["ticks"])
        for number in rule.numbers:
            if loose(number) not in rules.number_formulas:
                yield Idle(
                    (*here, "numbers", number), msg("does nothing: no category or set has such a number.")
                )


def _sets(rules: Ruleset) -> Iterator[Idle]:
    for key, members in rules.sets.items():
        keys = set(map(rules.key_of, members.names))
        if keys.isdisjoint((*rules.new_sheet, *rules.group_sheet)):
            yield from needing(
                msg("a `starts_with` that puts it on a new sheet"), ("sets", key), members, ["start"]
            )


def _favors(rules: Ruleset) -> Iterator[Idle]:
    costs = (rows for category in rules.categories.values() for rows in category.costs.values())
    if all(len(rows) == 1 for rows in costs) and "favored" not in names_read(rules):
        for path, table in tables_in(rules):
            if isinstance(table, TraitRule):
                yield from needing(msg("a cost for some favor besides `normal`"), path, table, ["favors"])


def _pools(rules: Ruleset) -> Iterator[Idle]:
    spent = {pool for spend in rules.spends.values() for pool in spend.pools}
    staked = (rules.stake.pool or rules.main_pool) if rules.stake else ""
    for key, pool in rules.pools.items():
        here = ("pools", key)
        if not pool.awarded:
            yield from needing(msg("`awarded = true`"), here, pool, ["when"])
        if not pool.spendable:
            yield from needing(msg("`spendable = true`"), here, pool, ["pay_waits"])
        if pool.only and key == staked:
            yield Idle((*here, "only"), msg("does not limit what its points are staked on."))
        if key not in spent:
            written = (name for name in ("only", "tied") if getattr(pool, name))
            yield from needing(msg("a `[spend]` table that has it among its `pools`"), here, pool, written)


def tied_pools(rules: Ruleset) -> Iterator[Idle]:
    """For a game with no Python of its own, since no key of a file ties points to a trait."""
    for key, pool in rules.pools.items():
        if pool.tied:
            why = msg(
                "makes a pool that no award or gift can tie to a trait. "
                "For points that each trait keeps, use a `[counters]` table."
            )
            yield Idle(("pools", key, "tied"), why)


def _values(rules: Ruleset) -> Iterator[Idle]:
    for key, value in rules.values.items():
        if not value.label:
            yield from needing(msg("a `label`"), ("values", key), value, ["when", "signed"])


def idle_keys(rules: Ruleset) -> Iterator[Idle]:
    for check in (_categories, _traits, _sets, _favors, _pools, _values):
        yield from check(rules)
