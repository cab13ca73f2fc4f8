"""A line as a visitor types it, such as `/roll Dodge difficulty:easy`, as a command with its options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

Command = app_commands.Command[Any, ..., Any]


class Mistyped(Exception):
    """What Discord's own client would have kept the visitor from sending."""


@dataclass(frozen=True, slots=True)
class Line:
    command: Command
    options: dict[str, str]  # in the order typed


def _unnamed(command: Command, text: str, named: Mapping[str, str], whole: bool) -> dict[str, str]:
    """Words with no option's name fill the required options, the first taking all that the others
    don't need."""
    free = [o for o in command.parameters if o.name not in named and o.type is not Kind.attachment]
    wanted = [option for option in free if option.required] or free[:1]
    words = text.split()
    if not (words and wanted):
        return {}
    wanted = wanted[: len(words)] if whole else wanted[:1]
    if len(wanted) > 1 and wanted[0].type is not Kind.string:  # `/claim 2 held the door`
        return dict(zip((o.name for o in wanted), text.split(None, len(wanted) - 1), strict=True))
    return dict(zip((o.name for o in wanted), text.rsplit(None, len(wanted) - 1), strict=True))


def read_line(commands: Mapping[str, Command], typed: str, whole: bool = True) -> Line | None:
    """None until it names a command. A line that is not `whole` is still being typed."""
    text = " ".join(typed.split()).removeprefix("/")
    name = max(
        (name for name in commands if f"{text.lower()} ".startswith(f"{name} ")), key=len, default=None
    )
    if name is None:
        return None
    command = commands[name]
    names = "|".join(option.name for option in command.parameters) or "\0"
    first, *rest = re.split(rf" ({names}):", text[len(name) :])
    named = {key: value.strip() for key, value in zip(rest[::2], rest[1::2], strict=True)}
    return Line(command, {**_unnamed(command, first.strip(), named, whole), **named})


def value_of(option: app_commands.Parameter, text: str, things: Mapping[str, Any]) -> Any:
    """`things` are the people and channels that can be named."""
    try:
        match option.type:
            case Kind.integer:
                return int(text)
            case Kind.number:
                return float(text)
            case Kind.boolean:
                return {"true": True, "yes": True, "false": False, "no": False}[text.lower()]
            case Kind.string:
                return {c.name: c.value for c in option.choices}[text.lower()] if option.choices else text
        return next(
            thing for name, thing in things.items() if name.lower().startswith(text.lstrip("@#").lower())
        )
    except (ValueError, KeyError, StopIteration):
        raise Mistyped(f"“{text}” won't do for {option.name}: {option.description}.") from None
