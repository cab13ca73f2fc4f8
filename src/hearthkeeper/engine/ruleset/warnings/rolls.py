"""Keys and words that belong to another kind of roll, and results that can't come up."""

from collections.abc import Iterator, Sequence

from ...basics.messages import msg
from ...basics.names import loose
from ...basics.words import choices
from ..fields import POOL_WORDS
from ..format import Ruleset
from ..growth_format import ROLL_WORDS, Earn, EarnResult, PlayRoll, RollResult
from ..mistakes import Path
from ..step_format import StepRule
from ..walking import formulas_in, tables_in
from .idle import Idle, constant, needing, read_as_numbers

_KINDS_BY_KEY = {
    "die": ("under",),
    "dice_count": ("under",),
    "dice": ("sum",),
    "difficulty": ("pool", "sum"),
    "levels": ("pool", "under", "sum"),
    "succeeds": ("under", "sum"),
    "results": ("pool", "under", "sum"),
    "chance_die": ("pool",),
    "difficulty_is": ("pool",),
    "empty": ("pool",),
    "marked": ("pool",),
    "edge": ("under",),
    "edge_on_tens": ("under",),
    "edge_names": ("under",),
    "categories": ("pool", "under", "sum"),
}
# `difficulty` is in none of these: it is a word to compare, and 0 as a number.
_WORDS_BY_KIND = {
    "pool": ("success", "successes", "margin", "target", "dice", "ones", "best", "tops"),
    "under": ("success", "face", "target", "rating", "edge"),
    "sum": ("success", "face", "target", "rating", "total", "margin"),
}


def _roll(rules: Ruleset) -> Iterator[Idle]:
    roll = rules.roll
    if roll.kind == "under":
        why = msg(
            "does nothing in a roll of the kind `under`. For 3d6, write `die = 6` and `dice_count = 3`."
        )
        yield Idle(("roll", "dice"), why)
    for key, kinds in _KINDS_BY_KEY.items():
        if roll.kind not in kinds:
            yield from needing(msg("the `kind` {kinds}", kinds=choices(kinds)), ("roll",), roll, [key])
    if not roll.edge:
        yield from needing(msg("an `edge` of 1 or more"), ("roll",), roll, ["edge_on_tens", "edge_names"])
    if not roll.marked:
        yield from needing(msg("`marked`"), ("roll",), roll, ["marked_name"])
    if roll.kind == "plain":
        for path, table in tables_in(rules):
            if isinstance(table, StepRule):
                yield from needing(msg("a `kind` in `[roll]`"), path, table, ["rolled_as"])
    if rules.dice and not rules.stake and roll.kind != "pool":
        yield Idle(("dice",), msg('does nothing without `[stake]`, or `kind = "pool"` in `[roll]`.'))


def _words_with_a_value(roll: PlayRoll, path: Path) -> set[str]:
    if path[:2] == ("roll", "levels"):
        return {"rating"} if roll.kind == "under" else set()
    words = set(_WORDS_BY_KIND[roll.kind])
    if roll.kind == "pool" and roll.marked:
        words.update(("marked_ones", "marked_tops"))
    return words - {"success"} if path == ("roll", "succeeds") else words


def _words(rules: Ruleset) -> Iterator[Idle]:
    if rules.roll.kind == "plain":
        return
    of_a_roll = {*ROLL_WORDS, *(word for word in POOL_WORDS if loose(word) not in rules.meanings)}
    for path, formula, words in formulas_in(rules):
        if path[0] not in ("roll", "ticks", "second_chances") and path[-1] != "on_roll":
            continue
        read = read_as_numbers(formula.tree)
        used = {word for word in words if word in of_a_roll and loose(word) in read}
        if zeros := used - _words_with_a_value(rules.roll, path):
            why = msg(
                "uses {words}, which is always 0 there in a roll of the kind `{kind}`.",
                words=choices(sorted(zeros)),
                kind=rules.roll.kind,
            )
            yield Idle(path, why)


def _results(rules: Ruleset) -> Iterator[Idle]:
    for path, table in tables_in(rules):
        if not isinstance(table, PlayRoll | Earn):
            continue
        results: Sequence[RollResult | EarnResult] = table.results
        for number, result in enumerate(results[:-1]):
            if constant(result.when):
                why = msg(
                    "always holds, so no result after it can come up. Give it a `when`, or put it last."
                )
                yield Idle((*path, "results", number), why)


def _counts(rules: Ruleset) -> Iterator[Idle]:
    if not any(earn.counted for earn in rules.earn.values()):
        for number, result in enumerate(rules.roll.results):
            what = msg("an `[earn]` table that is `counted`")
            yield from needing(what, ("roll", "results", number), result, ["counts"] if result.counts else [])
    if not any(result.counts for result in rules.roll.results):
        for key, earn in rules.earn.items():
            what = msg("a result of `[roll]` that `counts`")
            yield from needing(what, ("earn", key), earn, ["counted"] if earn.counted else [])


def idle_keys(rules: Ruleset) -> Iterator[Idle]:
    for check in (_roll, _words, _results, _counts):
        yield from check(rules)
