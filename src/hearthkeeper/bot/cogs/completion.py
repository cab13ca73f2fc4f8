"""How autocomplete runs. It only reads, and only what the person typing may see."""

import logging
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from discord import Interaction
from discord.app_commands import Choice

from ...engine import Refusal, ask, propose
from ...engine.basics.names import matching
from ..services.transaction import Transaction
from ..ui.dispatcher import dispatcher_of
from ..ui.markdown import clip, width
from ..ui.replies import MENU_SIZE
from ..ui.responder import Responder, caller_of

log = logging.getLogger(__name__)

LONGEST = 100
BEFORE_NOTE = " · "
_MOST_TRIED = 40


@dataclass(frozen=True, slots=True)
class Typing:
    command: str
    option: str
    typed: str
    others: Mapping[str, Any]
    name_of: Callable[[int], str | None] = lambda _: None  # of a role or channel that still exists


Suggestions = Iterable[tuple[str, str]]
"""Each is a value, and a note to show after it."""
Suggester = Callable[[Transaction, Typing], Suggestions]


def as_callback(
    suggester: Suggester, option: str
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        dispatcher, command, guild = dispatcher_of(interaction), interaction.command, interaction.guild
        if command is None or not dispatcher.keystrokes.take(interaction.user.id):
            return []

        def name_of(id: int) -> str | None:
            return getattr(guild and (guild.get_role(id) or guild.get_channel(id)), "name", None)

        others = {key: _head(value) for key, value in interaction.namespace}
        typing = Typing(command.qualified_name, option, _head(str(typed)[:LONGEST]), others, name_of)

        def choices(tx: Transaction) -> list[Choice[str]]:
            fitting = ((value, note) for value, note in suggester(tx, typing) if 0 < width(value) <= LONGEST)
            return [
                Choice(name=_label(value, note), value=value) for value, note in islice(fitting, MENU_SIZE)
            ]

        try:
            return await dispatcher.services.read(caller_of(interaction), choices)
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete for /%s failed", typing.command)
            return []

    return complete


def _label(value: str, note: str) -> str:
    """It always starts with the whole value, so the value can be had back from it."""
    room = min(60, LONGEST - len(BEFORE_NOTE) - width(value))
    return f"{value}{BEFORE_NOTE}{clip(note, room)}" if note and room > 3 else value


def _head(value: Any) -> Any:
    return value.partition(BEFORE_NOTE)[0] if isinstance(value, str) else value


async def without_labels(responder: Responder, suggesters: Mapping[str, Suggester]) -> None:
    """Discord's client sometimes sends a suggestion's label in place of its value (discord-api-docs #7206).

    A name may itself hold the separator, so the longest beginning that would be suggested is taken.
    """
    options, command = responder.options, responder.interaction.command
    labelled = [key for key in suggesters if BEFORE_NOTE in str(options.get(key, ""))]

    def values(tx: Transaction) -> dict[str, str]:
        heads = {key: _head(value) for key, value in options.items()}
        for key in labelled:
            typed, others = options[key], {k: v for k, v in heads.items() if k == "character"}
            try:
                offered = [
                    value
                    for value, _ in suggesters[key](
                        tx,
                        Typing(command.qualified_name if command else "", key, heads[key][:LONGEST], others),
                    )
                ]
            except Refusal:
                offered = []
            heads[key] = max(
                (v for v in offered if f"{typed}{BEFORE_NOTE}".startswith(v + BEFORE_NOTE)),
                key=len,
                default=heads[key],
            )
        return {key: heads[key] for key in labelled}

    if labelled:
        options.update(await responder.read(values))


def among(typing: Typing, values: Iterable[str] | Mapping[str, str]) -> list[tuple[str, str]]:
    """The values that match what is typed; a mapping also gives each one's note."""
    notes = values if isinstance(values, Mapping) else dict.fromkeys(values, "")
    return [(value, notes[value]) for value in matching(typing.typed, notes)]


def accepted(tx: Transaction, typing: Typing, suggestions: Suggestions) -> Iterator[tuple[str, str]]:
    """Once the command is otherwise complete, try each value with it, and leave out those that are
    refused."""
    table = tx.table
    action = table.game.actions.get(typing.command)
    known = {*(action.options if action else ()), "character"}
    options = {
        key: value
        for key, value in typing.others.items()
        if key in known and isinstance(value, str | int) and value != ""
    }
    needed = (
        {key for key, option in action.parameters.items() if option.default is option.empty}
        if action
        else set()
    )
    if action is None or typing.option not in known or not needed <= {*options, typing.option}:
        yield from suggestions
        return
    for value, note in islice(suggestions, _MOST_TRIED):
        try:
            given: dict[str, Any] = {**options, typing.option: value}
            propose(table, ask(table, action.name, by=tx.caller.user_id, by_gm=tx.is_gm, **given))
        except Refusal:
            continue
        yield value, note
