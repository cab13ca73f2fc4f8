"""Losses, thresholds and second chances that can't come up."""

from collections.abc import Iterator, Sequence

from ...basics.messages import msg
from ...basics.names import loose
from ...state.sheet import Trait
from ..format import Ruleset
from ..formula import parse
from ..mistakes import Path, advice
from ..play_format import MOVE_WORDS
from .idle import Idle, constant, needing


def _tracked(rules: Ruleset) -> list[Trait]:
    """With a nameless one for each category whose unlisted traits are tracked too."""
    unlisted = (Trait("", key, 0) for key in rules.categories)
    return [trait for trait in (*rules.listed.values(), *unlisted) if rules.is_tracked(trait)]


def _untracked(rules: Ruleset, path: Path, names: Sequence[str]) -> Iterator[Idle]:
    tracked = _tracked(rules) if names else []
    for number, name in enumerate(names):
        if not any(rules.is_among(trait, [name]) for trait in tracked):
            yield Idle((*path, number), msg("names nothing that is tracked. Give it `tracked = true`."))


def _unknown_results(rules: Ruleset, path: Path, names: Sequence[str]) -> Iterator[Idle]:
    known = [result.name for result in rules.roll.results]
    for number, name in enumerate(names):
        if loose(name) not in map(loose, known):
            why = msg("is none of the `results` of `[roll]`. {advice}", advice=advice(name, known))
            yield Idle((*path, number), why)


def _losses(rules: Ruleset) -> Iterator[Idle]:
    loss = rules.loss
    if loss.model_fields_set and not _tracked(rules):
        yield Idle(("loss",), msg("does nothing without a trait that is `tracked`."))
    if not (loss.most_on or loss.least_on):
        yield from needing(msg("`most_on` or `least_on`"), ("loss",), loss, ["of"])
    yield from _untracked(rules, ("loss", "of"), loss.of)
    yield from _unknown_results(rules, ("loss", "most_on"), loss.most_on)
    yield from _unknown_results(rules, ("loss", "least_on"), loss.least_on)
    for number, name in enumerate(loss.least_on):
        if loose(name) in map(loose, loss.most_on):
            yield Idle(("loss", "least_on", number), msg("is in `most_on` too, which comes first."))


def _thresholds(rules: Ruleset) -> Iterator[Idle]:
    for key, threshold in rules.thresholds.items():
        here = ("thresholds", key)
        if not _tracked(rules):
            yield Idle(here, msg("does nothing without a trait that is `tracked`."))
        if not (threshold.says or threshold.gives):
            yield Idle(here, msg("does nothing. Add what it `says`, or what it `gives`."))
        yield from _untracked(rules, (*here, "of"), threshold.of)
        moving = {loose(word) for word in MOVE_WORDS if word not in ("current", "session_start")}
        reads_the_move = not moving.isdisjoint(parse(threshold.when).names)
        named = (rules.meanings.get(name, ("", ""))[0] for name in rules.names_behind(threshold.when))
        if not (reads_the_move or {"trait", "category", "set"}.intersection(named)):
            why = msg("is the same before and after any change. Use `new`, `lost` or `gained` in it.")
            yield Idle((*here, "when"), why)


def _second_chances(rules: Ruleset) -> Iterator[Idle]:
    for key, chance in rules.second_chances.items():
        here = ("second_chances", key)
        if rules.roll.kind == "plain":
            yield Idle(here, msg("does nothing without a `kind` in `[roll]`."))
        if chance.buys == "success":
            yield from needing(msg('`buys = "reroll"`'), here, chance, ["if_it_fails"])
        yield from _unknown_results(rules, (*here, "not_on"), chance.not_on)
        for test in ("when", "on_roll"):
            if constant(getattr(chance, test)) == 0:
                yield Idle((*here, test), msg("never holds, so this is never offered."))


def idle_keys(rules: Ruleset) -> Iterator[Idle]:
    for check in (_losses, _thresholds, _second_chances):
        yield from check(rules)
