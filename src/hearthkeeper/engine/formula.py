"""Cost and base formulas such as `new+1` or `DEX*2`. They are parsed and walked, never run as code."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from .names import fold, quote
from .refusal import Refusal
from .words import choices

LONGEST = 40
_TOKEN = re.compile(r"[0-9]+|[a-z]+|.")
_SIGNS = str.maketrans("×·−–÷", "**--/")
_PRECEDENCE = ("+-", "*/")

Node = int | str | tuple[str, "Node", "Node"]


@dataclass(frozen=True, slots=True)
class Formula:
    source: str
    words: frozenset[str]
    tree: Node

    def value(self, variables: Mapping[str, int]) -> int:
        return _walk(self.tree, variables)


def parse_formula(typed: str, words: Collection[str]) -> Formula:
    """Whole numbers, the given words, brackets and + - * /. Division is by a number and rounds up."""
    formula = _parse(typed) if len(typed) <= LONGEST else None
    if formula is None or not formula.words <= set(words):
        raise Refusal(
            f"I can't read {quote(typed)} as a formula. Use whole numbers, {choices(words)}, "
            f"joined by `+ - * /`, like `4` or `{next(iter(words))}*2`, in {LONGEST} characters at most."
        )
    return formula


@lru_cache(maxsize=512)
def _parse(typed: str) -> Formula | None:
    source = fold(re.sub(r"(?i)(?<![a-z])x(?![a-z])", "*", typed)).translate(_SIGNS)
    tokens = _TOKEN.findall(source)
    words = frozenset(token for token in tokens if token.isalpha())
    if re.search(r"\d\s+\d", typed):
        return None
    try:
        tree = _operation(tokens, 0)
    except (IndexError, ValueError):
        return None
    return None if tokens else Formula(source, words, tree)


def _operation(tokens: list[str], level: int) -> Node:
    if level == len(_PRECEDENCE):
        return _operand(tokens)
    left = _operation(tokens, level + 1)
    while tokens and tokens[0] in _PRECEDENCE[level]:
        sign, right = tokens.pop(0), _operation(tokens, level + 1)
        if sign == "/" and not (isinstance(right, int) and right):
            raise ValueError("divide by a number above 0")
        left = (sign, left, right)
    return left


def _operand(tokens: list[str]) -> Node:
    token = tokens.pop(0)
    if token != "(":
        return token if token.isalpha() else int(token)
    inner = _operation(tokens, 0)
    if tokens.pop(0) != ")":
        raise ValueError("unclosed bracket")
    return inner


def _walk(node: Node, variables: Mapping[str, int]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, str):
        return variables[node]
    left, right = _walk(node[1], variables), _walk(node[2], variables)
    if node[0] == "/":
        return -(-left // right)
    return {"+": left + right, "-": left - right, "*": left * right}[node[0]]
