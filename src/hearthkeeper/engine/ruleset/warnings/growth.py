"""Keys of the ways to grow that nothing would use."""

from collections.abc import Iterator
from itertools import pairwise

from ...basics.messages import msg
from ..format import Ruleset
from ..growth_format import Check, Convert, Track, Variant, VariedCheck
from ..mistakes import Path
from ..walking import formulas_in, keys_of, tables_in
from .idle import (
    Idle,
    can_be_ticked,
    constant,
    fixed_cap,
    has_cost,
    has_other_caps,
    is_always_free,
    is_step_read,
    needing,
    traits_in,
)


def _spending(rules: Ruleset) -> Iterator[Idle]:
    categories = [category for category in rules.categories.values() if category.on_sheet]
    for kind, spend in rules.spends.items():
        priced = [category.key for category in categories if has_cost(rules, category, kind)]
        if not priced:
            yield Idle(("spend", kind), msg("pays for nothing: no category has a `costs.{kind}`.", kind=kind))
        if not spend.commands:
            yield Idle(("spend", kind, "commands"), msg("is empty, so nothing can be bought this way."))
        has_steps = any(not (rules.categories[key].once or rules.categories[key].lowers) for key in priced)
        if spend.several and priced and not has_steps:
            why = msg("does nothing: all that this pays for is learned once, or lowered.")
            yield Idle(("spend", kind, "several"), why)
        pools = [rules.pools[key] for key in spend.pools]
        for key in priced:
            if is_always_free(rules, rules.categories[key], kind):
                continue
            if spend.pools and all(pool.only and key not in pool.only for pool in pools):
                why = msg(
                    "does not stop it from paying for `{category}`, which no other pool does.", category=key
                )
                yield Idle(("pools", spend.pools[-1], "only"), why)
    if rules.stake and not any(has_cost(rules, category, "roll") for category in categories):
        yield Idle(("stake",), msg("raises nothing: no category has a `costs.roll`."))
    for kind in rules.cost_kinds:
        if kind not in ("roll", "price", *rules.spend):
            yield Idle(("cost_kinds", kind), msg("does nothing without a `[spend.{kind}]` table.", kind=kind))


def _has_a_die(rules: Ruleset, path: Path, check: Check) -> bool:
    """A variant may take its die from the usual check or from another variant, and lend them its own."""
    if isinstance(check, Variant) and check.die is None:
        return _has_a_die(rules, path[:1], getattr(rules, str(path[0])))
    variants = check.by.values() if isinstance(check, VariedCheck) else ()
    return any(each.die for each in (check, *variants))


def _brings_nothing(check: VariedCheck) -> bool:
    return all(
        not each.gives and constant(each.gain_on_failure) == 0 and _gain_of(each, check) == 0
        for each in (check, *check.by.values())
    )


def _gain_of(variant: Check, usual: Check) -> int | None:
    return constant(variant.gain if "gain" in variant.model_fields_set else usual.gain)


def _checks(rules: Ruleset) -> Iterator[Idle]:
    for path, table in tables_in(rules):
        if isinstance(table, Check) and not _has_a_die(rules, path, table):
            keys = ["dice", "bonus", "needs", "under", "gain_on_failure", "near_miss"]
            yield from needing(msg("a `die`"), path, table, keys)
        if isinstance(table, VariedCheck) and _brings_nothing(table):
            yield Idle((*path, "gain"), msg("is 0, so nothing comes of it. Add what it `gives`."))
    if not rules.develop:
        yield from needing(msg("a `[develop]` table"), ("ticks",), rules.ticks, keys_of(type(rules.ticks)))
    if rules.roll.kind == "plain":
        yield from needing(msg("a `kind` in `[roll]`"), ("ticks",), rules.ticks, ["when"])
    has_ticks = any(can_be_ticked(rules, category) for category in rules.categories.values())
    if rules.develop and not (has_ticks or rules.develop.also or rules.develop.by):
        yield Idle(("develop",), msg("checks nothing. Name some `categories` under `[ticks]`."))
    for key, lesson in (("train", rules.train), ("research", rules.research)):
        if lesson and not (has_ticks or lesson.categories or lesson.by):
            yield Idle((key,), msg("teaches nothing. Give it `categories`."))
        if lesson and lesson.alternates and not (rules.develop or rules.practice):
            yield Idle((key, "alternates"), msg("allows a trait one lesson for ever, with no `[develop]`."))
    if not rules.ticks.paid_from:
        yield from needing(msg("`paid_from`"), ("ticks",), rules.ticks, ["paid_for"])
    if rules.practice and not (rules.practice.categories or rules.practice.by):
        yield Idle(("practice",), msg("checks nothing. Give it `categories`."))
    if rules.research:
        yield Idle(("research", "teacher"), msg("does nothing: only `[train]` has a teacher."))


def _teachers(rules: Ruleset) -> Iterator[Idle]:
    if "teacher" in rules.meanings or "teacher" in rules.number_formulas:
        return
    for path, formula, _ in formulas_in(rules):
        if path[0] != "train" and "teacher" in formula.names:
            yield Idle(path, msg("uses `teacher`, which is always 0 outside `[train]`."))


def _counters_and_choices(rules: Ruleset) -> Iterator[Idle]:
    if rules.roll.kind == "plain":
        for key, counter in rules.counters.items():
            yield from needing(msg("a `kind` in `[roll]`"), ("counters", key), counter, ["on_roll"])
    for key, choice in rules.choices.items():
        if all(name in rules.pools for name in choice.among):
            yield from needing(msg("traits in `among`"), ("choices", key), choice, ["where", "cap"])


def _phases(rules: Ruleset) -> Iterator[Idle]:
    for key, phase in rules.phases.items():
        if phase.open:
            yield from needing(msg("`open = false`"), ("phases", key), phase, ["refusal"])


def _earning(rules: Ruleset) -> Iterator[Idle]:
    for key, earn in rules.earn.items():
        if not (earn.gives or earn.results):
            yield Idle(("earn", key), msg("pays nothing. Add what it `gives`."))
        for number, result in enumerate(earn.results):
            for name in sorted(result.gives.keys() & earn.gives.keys()):
                why = msg("is paid in place of the table's own `gives`, and not on top of it.")
                yield Idle(("earn", key, "results", number, "gives", name), why)
    for path, formula, words in formulas_in(rules):
        uses_level = path[0] == "earn" and "level" in formula.names.intersection(words)
        if uses_level and not rules.earn[str(path[1])].levels:
            yield Idle(path, msg("uses `level`, which is always 0 in a table that has no `levels`."))


def _priced_as(rules: Ruleset) -> Iterator[Idle]:
    used = {category.priced_as for category in rules.categories.values()}
    for path, table in tables_in(rules):
        if not (isinstance(table, Convert | Track) and table.priced_as):
            continue
        used.add(table.priced_as)
        if isinstance(table, Convert):
            yield Idle((*path, "rate"), msg("does nothing beside `priced_as`."))
        elif table.price is not None:
            yield Idle((*path, "priced_as"), msg("does nothing beside `price`."))
        if not has_cost(rules, rules.categories[table.priced_as], "price"):
            yield Idle(
                (*path, "priced_as"), msg("names a category with no `costs.price`, so it counts as 1.")
            )
    for key, category in rules.categories.items():
        lender = rules.categories.get(category.priced_as)
        if lender and lender.costs.keys() <= category.costs.keys():
            why = msg("does nothing: that category has no kind of cost that this one lacks.")
            yield Idle(("categories", key, "priced_as"), why)
        if not category.on_sheet and key not in used:
            yield Idle(
                ("categories", key, "on_sheet"), msg("is false, and no `priced_as` names this category.")
            )


def _watched_cap(rules: Ruleset, track: Track) -> int | None:
    """The highest that growth takes what a track watches, where that is one plain number."""
    if track.category:
        category = rules.categories[track.category]
        return None if has_other_caps(rules, traits_in(rules, category)) else fixed_cap(rules, category)
    watched = rules.receiver(track.of)
    if isinstance(watched, str):
        return None
    if any(
        choice.cap is not None and rules.is_in(watched, choice.among) for choice in rules.choices.values()
    ):
        return None
    own = rules.rule_of(watched).cap
    return fixed_cap(rules, rules.categories[watched.category]) if own is None else constant(own)


def _thresholds(rules: Ruleset, here: Path, track: Track) -> Iterator[Idle]:
    is_read = is_step_read(rules, str(here[-1]))
    yield from needing(msg("a `price`"), here, track, ["most"] if is_read else ["start", "most"])
    if not (track.gives or track.says or is_read):
        yield Idle(here, msg("does nothing. Add what it `gives`, or what it `says`."))
    if any(earlier >= later for earlier, later in pairwise(track.at)):
        why = msg("does not rise. Write each threshold once, as a total, and with no comma inside it.")
        yield Idle((*here, "at"), why)
    cap = _watched_cap(rules, track)
    if cap is not None and max(track.at) > cap:
        yield Idle((*here, "at"), msg("goes past the cap of {cap}, where growth stops.", cap=cap))


def _tracks(rules: Ruleset) -> Iterator[Idle]:
    for key, track in rules.tracks.items():
        if not track.paid:
            yield from _thresholds(rules, ("tracks", key), track)
        elif track.start >= track.most:
            yield Idle(("tracks", key), msg("has no step to take: `start` is not below `most`."))


def idle_keys(rules: Ruleset) -> Iterator[Idle]:
    for check in (
        _spending,
        _checks,
        _teachers,
        _counters_and_choices,
        _phases,
        _earning,
        _priced_as,
        _tracks,
    ):
        yield from check(rules)
