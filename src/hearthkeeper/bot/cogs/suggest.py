"""Autocomplete. It only reads, and only the campaign of the channel being typed in."""

import logging
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from discord import Interaction
from discord.app_commands import Choice

from ...engine import Refusal, Sheet, Subject
from ...engine.actions.house_rules import option_key
from ...engine.names import matching
from ...engine.reports.suggestions import last_item, trait_suggestions
from ..services import campaigns, history, looking
from ..services.keeper import Unit
from ..ui.desk import desk_of
from ..ui.exchange import caller_of
from ..ui.help import topics
from ..ui.markdown import clip, width
from ..ui.replies import MENU_SIZE

log = logging.getLogger(__name__)
LONGEST = 100


@dataclass(frozen=True, slots=True)
class Typing:
    command: str
    option: str
    typed: str
    others: Mapping[str, Any]


Suggestions = Iterable[tuple[str, str]]
"""Each is a value, and a note to show after it."""
Suggester = Callable[[Unit, Typing], Suggestions]


def as_callback(
    suggester: Suggester, option: str
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        desk, command = desk_of(interaction), interaction.command
        if command is None or not desk.keystrokes.take(interaction.user.id):
            return []
        typing = Typing(
            command.qualified_name, option, str(typed)[:LONGEST], dict(iter(interaction.namespace))
        )

        def choices(unit: Unit) -> list[Choice[str]]:
            fitting = (
                (value, note) for value, note in suggester(unit, typing) if 0 < width(value) <= LONGEST
            )
            return [
                Choice(name=_label(value, note), value=value) for value, note in islice(fitting, MENU_SIZE)
            ]

        try:
            return await desk.keeper.read(caller_of(interaction), choices)
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete for /%s failed", typing.command)
            return []

    return complete


def _label(value: str, note: str) -> str:
    note = clip(note, 60)
    return f"{clip(value, LONGEST - 3 - width(note))} · {note}" if note else value


def among(typing: Typing, values: Iterable[str] | Mapping[str, str]) -> Suggestions:
    """The values that match what is typed; a mapping also gives each one's note."""
    notes = values if isinstance(values, Mapping) else dict.fromkeys(values, "")
    return [(value, notes[value]) for value in matching(typing.typed, notes)]


def sheet_of(unit: Unit, typing: Typing, option: str = "character") -> Sheet:
    """The sheet that the command will read, as far as it is filled in; else a new one."""
    table, name = unit.table, typing.others.get(option)
    who = table.lookup(name) if name else table.active(unit.caller.user_id) if option == "character" else None
    return who or Sheet(0, table.game.book.new_sheet)


def anyone(unit: Unit, typing: Typing) -> Suggestions:
    people = sorted(unit.table.characters, key=lambda who: who.retired)
    return among(typing, {who.name: "retired" if who.retired else "" for who in people})


def characters(unit: Unit, typing: Typing) -> Suggestions:
    """Those whom the caller may act for."""
    table, action = (
        unit.table,
        unit.table.game.actions.get("award" if typing.command.startswith("award") else typing.command),
    )
    party = {"party": "everyone"} if unit.is_gm and action and action.subject is Subject.PARTY else {}
    own = [who for who in table.characters if unit.is_gm or who.player == unit.caller.user_id]
    usable = (who for who in own if not who.retired or typing.command == "character retire")
    return among(typing, {**party, **{who.name: "away" if who.away else "" for who in usable}})


def traits(unit: Unit, typing: Typing) -> Suggestions:
    who, bet = sheet_of(unit, typing), typing.others.get("bet")
    found = trait_suggestions(
        unit.table, who, typing.command, typing.typed, bet if isinstance(bet, int) else None
    )
    return (pair for pair in found if typing.command != "character remove-trait" or who.trait(pair[0]))


def sums(sheet_option: str = "character") -> Suggester:
    """Complete the last term of `Wits + Br`."""

    def suggester(unit: Unit, typing: Typing) -> Iterator[tuple[str, str]]:
        yield from listed(unit, typing)
        done, rest = last_item(typing.typed, " + ")
        if not rest[:1].isdigit():
            for name, note in trait_suggestions(
                unit.table, sheet_of(unit, typing, sheet_option), typing.command, rest
            ):
                yield done + name, note

    return suggester


def listed(unit: Unit, typing: Typing) -> Suggestions:
    """What the game's book suggests for this option."""
    offered = unit.table.game.book.suggestions.get(f"{typing.command} {typing.option}", ())
    return [(value, "") for value in offered if value.startswith(typing.typed.strip().lower())]


def any_trait(unit: Unit, typing: Typing) -> Suggestions:
    return among(typing, reversed(history.traits_of(unit.table).values()))


def categories(unit: Unit, typing: Typing) -> Suggestions:
    table = unit.table
    return among(
        typing, list(table.categories) if typing.command == "campaign cost" else table.trait_categories
    )


def favors(unit: Unit, typing: Typing) -> Suggestions:
    return among(typing, unit.table.game.book.favors)


def cost_kinds(unit: Unit, typing: Typing) -> Suggestions:
    return among(typing, unit.table.game.book.cost_kinds)


def options(unit: Unit, typing: Typing) -> Suggestions:
    return among(typing, {key: f"now {unit.table.option(key)}" for key in unit.table.game.options})


def option_values(unit: Unit, typing: Typing) -> Suggestions:
    rule = unit.table.game.options.get(option_key(typing.others.get("option") or ""))
    return (
        among(typing, {value: "the default" if value == rule.default else "" for value in rule.values})
        if rule
        else ()
    )


def linkable(unit: Unit, typing: Typing) -> Suggestions:
    return among(typing, campaigns.linkable(unit))


def help_topics(unit: Unit, typing: Typing) -> Suggestions:
    return among(typing, topics(looking.maybe_table(unit), unit.games))
