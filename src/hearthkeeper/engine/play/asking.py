"""From a command to a request: which action, and for whom."""

import re
from typing import Any

from ..basics.names import checked_reason, fold
from ..basics.refusal import Refusal
from ..dice.plain import is_bare
from ..state.sheet import Sheet
from .choosing import CHOICE
from .request import Action, Gate, Request, Subject
from .shorthand import spelled_out
from .table import Table
from .typed import AMOUNT_AFTER_NAME

SEVERAL = "among"
"""An action with this option takes a list of characters, such as `Cujo 2, Mara 1`, in place of one."""
_PARTY_WITH_AMOUNT = re.compile(f"(?i)party{AMOUNT_AFTER_NAME}")


def action_of(table: Table, name: str) -> Action:
    if name not in table.game.actions:
        rules = table.rules
        raise Refusal(f"`/{name}` belongs to another game. This campaign plays {rules.name}. {rules.summary}")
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
    secret: bool | None = None,
    **options: Any,
) -> Request:
    """Turn a command into a request: find its character, and drop the options left empty."""
    rule = action_of(table, action)
    if rule.gate is Gate.GM and not by_gm:
        raise Refusal(f"Only a GM can use `/{action}`. Ask one of those in `/campaign show`.")
    given = {key: value for key, value in options.items() if value is not None}
    answers = {CHOICE} if table.rules.choices else set()
    if extra := sorted(given.keys() - rule.options - answers):
        raise Refusal(f"`{extra[0]}` has no meaning for `/{action}` in {table.rules.name}. Leave it out.")
    who = None
    for_party = _PARTY_WITH_AMOUNT.fullmatch((character or "").strip())
    if for_party and SEVERAL in rule.options and not table.named(for_party[0]):
        character = "party"
        given["amount"] = int(for_party[1])
    if character and SEVERAL in rule.options and _is_list(table, character):
        given[SEVERAL] = character
    elif rule.subject is Subject.OPTIONAL and not character:
        who = _roller(
            table, by, by_gm, next((str(given[key]) for key in rule.parameters if key in given), "")
        )
    elif rule.subject is not Subject.NONE:
        who = _subject(table, rule.subject, by, by_gm, character)
    if who and (by_gm or who.player == by):  # anyone else is to be told only whose it is
        given = spelled_out(table, who, rule, given)
    owner = who.owner if who else None
    return Request(
        action, by, by_gm, owner, given, checked_reason(reason), session=table.session, secret=bool(secret)
    )


def character_for(table: Table, player: int, name: str | None) -> Sheet:
    """The named character, or else the player's active one."""
    if name:
        return table.character(name)
    if active := table.active(player):
        return active
    raise Refusal(
        "You have no character here. Make one with `/character create`, or name one in `character`."
    )


def _is_list(table: Table, typed: str) -> bool:
    """Text that is one character's whole name is never split."""
    ends_in_amount = " " in typed.strip() and typed.strip()[-1].isdigit()
    return ("," in typed or ";" in typed or ends_in_amount) and not table.named(typed)


def _roller(table: Table, by: int, by_gm: bool, rolled: str) -> Sheet | None:
    """A GM rolls as the character they play in the party. Otherwise bare dice and numbers are their own."""
    active = table.active(by)
    if not by_gm or (active and table.is_member(active)):
        return active
    played = next((who for who in table.played_by(by) if table.is_member(who) and not who.away), None)
    return played if is_bare(rolled) else active


def _subject(table: Table, subject: Subject, by: int, by_gm: bool, name: str | None) -> Sheet | None:
    if name and fold(name) == "party":
        if subject is not Subject.PARTY:
            raise Refusal("This command is for one character at a time. Name one instead of `party`.")
        if not by_gm:
            raise Refusal("Only a GM can act for the whole party. Leave `character` out to use your own.")
        return None
    if not name and subject is Subject.PARTY and by_gm:
        return None
    return character_for(table, by, name)
