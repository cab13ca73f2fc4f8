"""Checking a formula against the names that a ruleset has."""

from collections.abc import Collection
from contextlib import suppress
from math import prod

from ..basics.names import loose, quote
from ..basics.refusal import Refusal
from ..basics.words import choices
from .format import Ruleset
from .formula import MOST_SIDES, OVER_A_CATEGORY, Formula, Node, Unreadable, parse
from .mistakes import advice

MOST_RESULTS = 2000  # dice × sides, multiplied over a formula's groups of dice
SWITCH = {"on": 1, "off": 0}


def option_tree(value: str) -> Node | None:
    """What an option's value is worth in a formula: a number, dice, or 1 for on. None for any other word."""
    with suppress(Unreadable):
        formula = parse(SWITCH.get(value, value))
        return None if formula.names else formula.tree
    return None


def _results(rules: Ruleset, node: Node, words: Collection[str]) -> int:
    """An upper bound on how many results its dice have; 1 with no dice."""
    if node.op == "dice":
        return node.parts[0].number * node.parts[1].number
    if node.op == "name" and node.word not in words:
        kind, key = rules.meanings.get(node.word, ("", ""))
        trees = map(option_tree, rules.options[key].values) if kind == "option" else ()
        return max((_results(rules, tree, words) for tree in trees if tree), default=1)
    if node.op in ("is", *OVER_A_CATEGORY):
        return 1
    first, *rest = [_results(rules, part, words) for part in node.parts] or [1]
    if node.op == "die":
        return MOST_SIDES if first == 1 else MOST_RESULTS + 1
    return max(rest) if first == 1 and node.op in ("if", "pick") else first * prod(rest)


def _check_names(rules: Ruleset, node: Node, words: Collection[str]) -> None:
    name = node.parts[0].word if node.op in ("is", *OVER_A_CATEGORY) else node.word
    if node.op == "is":
        option = rules.options.get(rules.option_keys.get(name, ""))
        values = (
            [*rules.roll.levels]
            if name == "difficulty" and name in words
            else [*option.values]
            if option
            else []
        )
        if not values:
            raise Unreadable(
                f"“{name}” is not an option with words for values. {advice(name, rules.options)}"
            )
        if node.parts[1].word not in values:
            raise Unreadable(f"“{name}” is never {quote(node.parts[1].word)}. Use {choices(values)}.")
    elif node.op in OVER_A_CATEGORY:
        if name not in rules.category_keys:
            raise Unreadable(f"“{name}” is not a category. {advice(name, rules.categories)}")
        numbers = rules.categories[rules.category_keys[name]].numbers
        for part in node.parts[1:]:
            if part.word not in map(loose, numbers):
                raise Unreadable(
                    f"“{part.word}” is not among that category's `numbers`. {advice(part.word, numbers)}"
                )
    elif node.op == "name" and name not in words:
        if name not in rules.meanings:
            usable = f"Use {''.join(f'`{word}`, ' for word in words)}a listed trait, a pool or an option."
            raise Unreadable(f"I don't know {quote(name)}. {advice(name, [*words, *rules.meanings], usable)}")
        kind, key = rules.meanings[name]
        if kind == "option" and not all(map(option_tree, values := [*rules.options[key].values])):
            raise Unreadable(f"the option “{key}” holds a word. Compare it, like: {key} = '{values[0]}'")
    else:
        for part in node.parts:
            _check_names(rules, part, words)


def checked(rules: Ruleset, typed: str | int, words: Collection[str], dice: bool = False) -> Formula:
    """Raises Unreadable, unless the formula can always be worked out."""
    formula = parse(typed)
    if "current" in words:  # it is about a trait
        words = [
            *words,
            *{loose(name) for category in rules.categories.values() for name in category.numbers},
        ]
    _check_names(rules, formula.tree, words)
    results = _results(rules, formula.tree, words)
    if results > 1 and not dice:
        raise Unreadable("dice belong only in what is gained. Use a fixed number here")
    if results > MOST_RESULTS:
        raise Unreadable(f"its dice have over {MOST_RESULTS:,} results. Use fewer or smaller dice")
    return formula


def typed_formula(rules: Ruleset, typed: str, words: Collection[str], example: str) -> Formula:
    """A formula from a command."""
    try:
        return checked(rules, typed, words)
    except Unreadable as error:
        cause = str(error) if str(error).endswith((".", "?")) else f"{error}."
        raise Refusal(
            f"I can't read {quote(typed)} as a formula: {cause} Write it like `4` or `{example}`."
        ) from None
