"""A line as a visitor types it, such as `/roll Dodge difficulty:easy`, as a command with its options."""

import math
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands
from discord.app_commands import Parameter

from ..bot.cogs.nothing_to_offer import NOTE
from ..engine.basics.names import did_you_mean, slip_for
from ..engine.basics.words import listing
from .splitting import Known, split, words_in

Command = app_commands.Command[Any, ..., Any]
Offers = Sequence[tuple[str, str]]
"""Suggested values for an option, each a label and a value."""

_LARGEST_NUMBER = 2**53 - 1  # Discord's
_MOST_WORDS = 20  # the ways to split a line multiply, so the rest of a longer one stays together
_LIKE_AN_OPTION = re.compile(r" ([a-z_]+):(?![ /])")
_MAY_HOLD_COLONS = ("traits", "category", "reason", "text", "title", "file")


class Mistyped(Exception):
    """What Discord's own client would have kept the visitor from sending."""


@dataclass(frozen=True, slots=True)
class Line:
    command: Command
    options: Mapping[str, str]  # in the order typed

    def __str__(self) -> str:
        options = (f"{name}:{value}" for name, value in self.options.items())
        return " ".join([f"/{self.command.qualified_name}", *options])

    @property
    def unused(self) -> list[Parameter]:
        """The options that could still be typed."""
        typable = (option for option in self.command.parameters if option.type is not Kind.attachment)
        return [option for option in typable if option.name not in self.options]

    def with_option(self, name: str, value: str) -> "Line":
        return Line(self.command, {**self.options, name: value})

    def without(self, name: str) -> "Line":
        return Line(self.command, {key: value for key, value in self.options.items() if key != name})


Offering = Callable[[Line, str], Awaitable[Offers]]
"""What is suggested for the option of that name, with the line as it stands."""


def _spellings(option: Parameter, offers: Offers) -> set[str]:
    offers = [(label, value) for label, value in offers if NOTE not in label]  # a note spells nothing
    spellings = {value for _, value in offers}
    if option.name == "system":  # a game's name does as well as its key
        spellings |= {label.partition(" · ")[2] for label, _ in offers}
    if option.name in ("character", "teacher", "target") or option.type in (Kind.user, Kind.mentionable):
        spellings |= {word for _, value in offers for word in value.split()}
    return {spelling.lower() for spelling in spellings}


async def _known(
    line: Line, options: Sequence[Parameter], words: Sequence[str], offering: Offering, whole: bool
) -> Known:
    known = {}
    for option in options:
        # Only 25 values are offered at a time, so the one option whose first word is certain is asked by it.
        start = words[0] if option is options[0] else ""
        spellings = _spellings(option, await offering(line.with_option(option.name, start), option.name))
        if not whole:
            endings = (" ".join(words[n:]).lower() for n in range(len(words)))
            spellings |= {end for end in endings if any(each.startswith(end) for each in spellings)}
        known[option.name] = spellings
    return known


async def _unnamed(line: Line, text: str, offering: Offering, whole: bool) -> dict[str, str]:
    """The options that words with no option's name stand for. A secret is never guessed at."""
    options = [option for option in line.unused if option.name != "secret"]
    words = words_in(text)
    if not words:
        return {}
    if not options:
        if whole:
            raise Mistyped(f"/{line.command.qualified_name} has no place for “{text}”. Leave that out.")
        return {}
    if len(words) > _MOST_WORDS:
        words[_MOST_WORDS:] = [" ".join(words[_MOST_WORDS:])]
    is_plain = len(options) == 1 or (len(words) == 1 and options[0].required)
    known = {} if is_plain else await _known(line, options, words, offering, whole)
    return split(options, words, known)


def _without_slash(typed: str) -> str:
    return " ".join(typed.split()).removeprefix("/")


def command_in(commands: Mapping[str, Command], typed: str) -> Command | None:
    text = _without_slash(typed).lower()
    return next((command for name, command in commands.items() if f"{text} ".startswith(f"{name} ")), None)


def _require_known_options(line: Line, named: Collection[str]) -> None:
    """A misspelt option would otherwise pass for more of the value before it."""
    names = [option.name for option in line.command.parameters]
    for name, value in line.options.items():
        as_typed = value if name in named else f" {value}"
        for word in _LIKE_AN_OPTION.findall(as_typed):
            is_a_slip = any(
                slip_for(word, [option.name]) or word.lower() == f"{option.name}s" for option in line.unused
            )
            if is_a_slip or name not in _MAY_HOLD_COLONS:
                way_out = did_you_mean(word, names) or f" It takes {listing(names)}."
                raise Mistyped(f"/{line.command.qualified_name} has no option “{word}”.{way_out}")


async def read_line(
    commands: Mapping[str, Command], typed: str, offering: Offering, whole: bool = True
) -> Line | None:
    """None until it names a command. A line that is not `whole` is still being typed."""
    command = command_in(commands, typed)
    if command is None:
        return None
    text = _without_slash(typed)[len(command.qualified_name) :]
    names = "|".join(option.name for option in command.parameters) or "\0"
    first, *rest = re.split(rf" ({names}):", text, flags=re.IGNORECASE)
    named = {key.lower(): value.strip() for key, value in zip(rest[::2], rest[1::2], strict=True)}
    unnamed = await _unnamed(Line(command, named), first.strip(), offering, whole)
    line = Line(command, {**unnamed, **named})
    if whole:
        _require_known_options(line, named)
    return line


def _in_range(number: float) -> float:
    if abs(number) > _LARGEST_NUMBER or math.isnan(number):
        raise ValueError
    return number


def value_of(option: Parameter, text: str, things: Mapping[str, Any]) -> Any:
    """`things` are the people, channels or roles that can be named."""
    try:
        match option.type:
            case Kind.integer:
                return _in_range(int(text))
            case Kind.number:
                return _in_range(float(text))
            case Kind.boolean:
                return {"true": True, "yes": True, "false": False, "no": False}[text.lower()]
            case Kind.string:
                return {c.name: c.value for c in option.choices}[text.lower()] if option.choices else text
        wanted = text.lstrip("@#").lower()
        return next(thing for name, thing in things.items() if name.lower().startswith(wanted))
    except (ValueError, KeyError, StopIteration):
        raise Mistyped(f"“{text}” won't do for {option.name}. It takes {_takes(option)}.") from None


def _takes(option: Parameter) -> str:
    if option.choices:
        return " or ".join(choice.name for choice in option.choices)
    kinds = {
        Kind.integer: "a whole number",
        Kind.number: "a number",
        Kind.boolean: "True or False",
        Kind.channel: "a channel, such as empty",
        Kind.role: "a role, such as Veteran",
    }
    return kinds.get(option.type, "a person, such as Bob")
