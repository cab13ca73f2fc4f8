"""How each option of an action is asked for.

The action's signature says what it takes. Its command, if it has one, adds the descriptions and the
autocomplete, so a menu offers what typing would.
"""

import inspect
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, cast, get_args

from discord import AppCommandOptionType
from discord.app_commands import Parameter

from ....engine import Action, Sheet, Table
from ....engine.basics import limits
from ....engine.basics.words import capital
from ....engine.menus.numbers import numbers_for
from ....engine.reports.commands import command_of
from ....engine.reports.suggestions import trait_suggestions
from ....engine.secrecy.reader import Reader
from ...delivery.call import Call
from ...services.wishes import NO, YES, Input, InputsOf
from ...ui.forms import MOST_TEXT
from .. import suggest
from ..base import SUGGESTERS, USUAL, AnyCommand
from ..completion import FromTable, Joined, Typing
from ..slips import command_named

_UP_FRONT = ("bet", "difficulty", "loss", "amount", "pool", "level", "counter", "focus", "to", "xp")
_WITH_NO_COMMAND = {**USUAL, "target": ("For whom", suggest.others)}
_REASON = Input("reason", "Reason", "text", USUAL["reason"][0], longest=limits.REASON)
_SECRET = Input("secret", "Secret", "switch", USUAL["secret"][0], offers=lambda *_: [(YES, ""), (NO, "")])


def _offers(
    action: Action,
    option: str,
    is_whole: bool,
    suggester: FromTable | None,
    table: Table,
    reader: Reader,
    who: Sheet,
    others: Mapping[str, Any],
) -> Iterable[tuple[str, str]]:
    """The first source that has any: autocomplete, the game's own list, or the usual numbers."""
    if suggester is suggest.traits:  # without autocomplete's trials, which stop after its 25 rows
        yield from trait_suggestions(table, who, action.name, "")
        return
    typing = Typing(command_of(action.name), option, "", {**others, "character": who.name})
    sources = (
        suggester(table, reader, typing) if suggester and suggester is not suggest.ratings else (),
        ((value, "") for value in table.game.suggestions(action.name, option)),
    )
    for source in sources:
        is_empty = True
        for offer in source:
            is_empty = False
            yield offer
        if not is_empty:
            return
    yield from numbers_for(table, who, action.name, option, is_whole, others)


def _joiner(table: Table, action: Action, suggester: object) -> str:
    rolls_one_thing = action.name == "roll" and not suggest.rolls_sums(table)
    return suggester.joiner if isinstance(suggester, Joined) and not rolls_one_thing else ""


def _input(table: Table, action: Action, own: inspect.Parameter, command: AnyCommand | None) -> Input:
    name = own.name
    declared: Parameter | None = command.get_parameter(name) if command else None
    help, suggester = _WITH_NO_COMMAND.get(name, ("", None))
    if command and declared:
        help, suggester = declared.description, command.extras[SUGGESTERS].get(name)
    label = capital(name.replace("_", " "))
    types = get_args(own.annotation) or (own.annotation,)
    asked = partial(Input, name, label, help=help, is_required=own.default is own.empty)
    if declared and declared.type is AppCommandOptionType.user:
        return asked("person")
    if bool in types:
        return asked("switch", offers=_SECRET.offers)
    fixed = (
        [choice.name for choice in declared.choices] if declared else [t for t in types if isinstance(t, str)]
    )
    if fixed:
        return asked("text", offers=lambda *_: [(value, "") for value in fixed])
    is_whole = int in types and str not in types
    offers = partial(_offers, action, name, is_whole, cast(FromTable | None, suggester))
    has_offers = (
        suggester or is_whole or table.game.suggestions(action.name, name) or name in ("change", "difficulty")
    )
    return asked(
        "number" if is_whole else "text",
        is_up_front=name in _UP_FRONT,
        offers=offers if has_offers else None,
        joiner=_joiner(table, action, suggester),
        longest=limits.REASON if name == "text" else MOST_TEXT if name == "traits" else 100,
    )


def _is_asked_for(option: inspect.Parameter, command: AnyCommand | None) -> bool:
    """An option that its command leaves out is the action's own business, such as an answer on its card."""
    if command:
        return command.get_parameter(option.name) is not None or option.name == "target"
    return any(
        kind in (str, int, bool) or isinstance(kind, str)
        for kind in (option.annotation, *get_args(option.annotation))
    )


def inputs_for(call: Call) -> InputsOf:
    def inputs_of(table: Table, action: Action) -> list[Input]:
        command = command_named(call, command_of(action.name))
        if action.label == "" and action.name != "campaign set":  # asked again from its card, just as it was
            return [_REASON] if command and command.get_parameter("reason") else []
        options = (option for option in action.parameters.values() if _is_asked_for(option, command))
        inputs = [_input(table, action, option, command) for option in options]
        reason = command.get_parameter("reason") if command else None
        if reason or not command:
            inputs.append(
                Input(
                    "reason",
                    "Reason",
                    "text",
                    _REASON.help,
                    bool(reason and reason.required),
                    longest=limits.REASON,
                )
            )
        if not command or command.get_parameter("secret"):
            inputs.append(_SECRET)
        return inputs

    return inputs_of
