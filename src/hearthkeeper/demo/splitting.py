"""Sharing words out among a command's options, when they were typed without the options' names.

Discord gives each option a box of its own. The demo has one line, so it lists every way to read the words in
the options' order, and takes the one in which it recognizes most.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter

Known = Mapping[str, Collection[str]]
"""For each option, the values that would be suggested, in lower case."""

_PROSE = ("reason", "text")
_NUMBERS = {Kind.integer: r"[-+]?[0-9]+", Kind.number: r"[-+]?[0-9]*\.?[0-9]+"}
_QUOTED = r'"[^"]*"|“[^”]*”'
# A sum, a list, and whatever is in quotes or brackets each stay in one piece.
_WORD = re.compile(rf"(?:{_QUOTED}| ?\([^)]*\)| [-+*/](?: |$)|(?<=\S)\+ | ?[,;] ?|\S)+")
_FORMULA = re.compile(r"^[-0-9]|[+*,]")  # a number, dice, a sum or a list
_HAS_ITS_OWN_AMOUNTS = re.compile(r"[0-9] ?,")  # as in `Cujo 2, Mara 1`


@dataclass(frozen=True, slots=True)
class Value:
    option: Parameter
    words: Sequence[str]
    is_known: bool

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def is_recognized(self) -> bool:
        if self.is_known or self.option.type in _NUMBERS:
            return True
        return self.option.required and len(self.words) == 1 and bool(_FORMULA.search(self.text))

    @property
    def ends_clearly(self) -> bool:
        """A name that nobody knows does not: `Iron Skill` is no trait called Iron with a category."""
        return self.is_known or bool(_FORMULA.search(self.words[-1]))


def words_in(text: str) -> list[str]:
    return [word.strip() for word in _WORD.findall(text)]


def _is_free_text(option: Parameter) -> bool:
    return option.type is Kind.string and not option.autocomplete and not option.choices


def _may_follow(earlier: Sequence[Value], value: Value) -> bool:
    """Whether a value can be told from more of the one before it."""
    option = value.option
    if option.type in _NUMBERS and not re.fullmatch(_NUMBERS[option.type], value.text):
        return False
    if option.required:
        return True
    if not earlier:
        return value.is_recognized or (option.type is Kind.string and option.name not in _PROSE)
    last = earlier[-1]
    if option.type in _NUMBERS:
        return not _is_free_text(last.option) and not _HAS_ITS_OWN_AMOUNTS.search(last.text)
    if option.name == "reason":  # straight after a name, the words could as well be the rest of it
        return len(earlier) > 1 or last.option.type in _NUMBERS
    return option.name in _PROSE or (value.is_known and last.ends_clearly)


def _readings(
    options: Sequence[Parameter], words: Sequence[str], known: Known, earlier: Sequence[Value]
) -> Iterator[Sequence[Value]]:
    """Those in which the earlier options take more words come first."""
    if not words:
        yield earlier
        return
    if not options:
        return
    option, *later = options
    lengths = [len(words)] if option.name in _PROSE else range(len(words), 0, -1)
    for length in lengths:
        text = " ".join(words[:length])
        value = Value(option, words[:length], text.lower() in known.get(option.name, ()))
        if _may_follow(earlier, value):
            yield from _readings(later, words[length:], known, [*earlier, value])
    takes_anything = not earlier and _is_free_text(option)
    if not option.required and not takes_anything:
        yield from _readings(later, words, known, earlier)


def _merit(reading: Sequence[Value]) -> tuple[int, ...]:
    recognized = sum(len(value.words) for value in reading if value.is_recognized)
    required = sum(value.option.required for value in reading)
    prose = sum(len(value.words) for value in reading if value.option.name in _PROSE)
    return recognized, required, prose, -len(reading)


def _without_quotes(value: Value) -> str:
    """The bot reads a trait's quotes itself: they insist on a name that looks like a slip."""
    if value.option.name != "trait" and re.fullmatch(_QUOTED, value.text):
        return value.text[1:-1]
    return value.text


def split(options: Sequence[Parameter], words: Sequence[str], known: Known) -> dict[str, str]:
    """If the words fit in no way, the first option gets them all, and is the one to be refused."""
    all_in_the_first = [Value(options[0], words, is_known=False)]
    best = max(_readings(options, words, known, ()), key=_merit, default=all_in_the_first)
    return {value.option.name: _without_quotes(value) for value in best}
