"""What someone asks for, and who may ask it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .names import checked_reason, fold
from .refusal import Refusal
from .sheet import Sheet

if TYPE_CHECKING:
    from .table import Table
    from .terms import Terms


class Gate(Enum):
    """When an action waits for a GM's click."""

    CARD = auto()  # always, even when a GM asked
    SHEET = auto()  # for a player, unless it is a new sheet in session 1
    PLAY = auto()  # for a player, unless play rolls are free
    OWN = auto()  # never
    GM = auto()  # never, and only a GM may ask


class Subject(Enum):
    """Whom an action is for."""

    ONE = auto()  # the named character, or the caller's active one
    PARTY = auto()  # as ONE, but a GM who names nobody means the party
    OPTIONAL = auto()  # as ONE, but it can do without
    NONE = auto()


@dataclass(frozen=True)
class Action:
    """`propose(scene, **options)` checks a request and states its terms. `name` is its command."""

    name: str
    propose: Callable[..., Terms]
    gate: Gate
    subject: Subject = Subject.ONE

    @cached_property
    def options(self) -> frozenset[str]:
        return frozenset(inspect.signature(self.propose).parameters)


@dataclass(frozen=True, slots=True)
class Request:
    """Plain data, so that it can wait in storage. `origin` is the ledger entry that gave rise to it."""

    action: str
    by: int
    by_gm: bool = False
    character: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    reason: str = ""
    origin: int | None = None

    @property
    def can_be_withdrawn(self) -> bool:
        """False for what a result has left to the GM, such as a penalty to pick."""
        return not (self.origin and self.by_gm)


def action_of(table: Table, name: str) -> Action:
    if name not in table.game.actions:
        book = table.game.book
        raise Refusal(f"`/{name}` belongs to another game. This campaign plays {book.name}. {book.summary}")
    return table.game.actions[name]


def ask(
    table: Table,
    action: str,
    /,
    *,
    by: int,
    by_gm: bool = False,
    character: str | None = None,
    reason: str | None = None,
    **options: Any,
) -> Request:
    """Turn a command into a request: find its character, and drop the options left empty."""
    rule = action_of(table, action)
    if rule.gate is Gate.GM and not by_gm:
        raise Refusal(f"Only a GM can use `/{action}`. Ask one of those in `/campaign show`.")
    given = {key: value for key, value in options.items() if value is not None}
    if extra := sorted(given.keys() - rule.options):
        raise Refusal(f"`{extra[0]}` has no meaning for `/{action}` in {table.game.book.name}. Leave it out.")
    who = _subject(table, rule.subject, by, by_gm, character)
    return Request(action, by, by_gm, who.owner if who else None, given, checked_reason(reason))


def character_for(table: Table, player: int, name: str | None) -> Sheet:
    """The named character, or else the player's active one."""
    if name:
        return table.character(name)
    if active := table.active(player):
        return active
    raise Refusal(
        "You have no character here. Make one with `/character create`, or name one in `character`."
    )


def _subject(table: Table, subject: Subject, by: int, by_gm: bool, name: str | None) -> Sheet | None:
    if subject is Subject.NONE:
        return None
    if name and fold(name) == "party":
        if subject is not Subject.PARTY:
            raise Refusal("This command is for one character at a time. Name one instead of `party`.")
        if not by_gm:
            raise Refusal("Only a GM can act for the whole party. Leave `character` out to use your own.")
        return None
    if not name and subject is Subject.PARTY and by_gm:
        return None
    if not name and subject is Subject.OPTIONAL:
        return table.active(by)
    return character_for(table, by, name)
