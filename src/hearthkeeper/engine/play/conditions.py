"""Formulas about a sheet that are typed into a command, such as `level >= 3 and level <= 5`."""

from collections.abc import Iterable
from dataclasses import replace

from ..basics.names import clean, quote
from ..basics.refusal import Refusal
from ..ruleset.formula_checks import typed_formula
from ..state.reads import unrecorded
from ..state.sheet import CAMPAIGN, Sheet
from .scope import Scope
from .table import Table

LONGEST = 200


def example_name(table: Table) -> str:
    """Something that this game's sheets could be compared by."""
    rules = table.rules
    if "level" in rules.meanings:
        return "level"
    return rules.main_pool or next((trait.name for trait in rules.listed.values()), "level")


def checked_formula(table: Table, typed: str, example: str) -> str:
    typed = clean(typed)
    if len(typed) > LONGEST:
        raise Refusal(f"That has {len(typed)} characters. Shorten it to {LONGEST} or fewer.")
    if not typed_formula(table.rules, typed, (), example, may_be_a_number=False).names:
        raise Refusal(f"{quote(typed)} says nothing of a sheet. Write it like `{example}`.")
    return typed


def checked_condition(table: Table, typed: str) -> str:
    return checked_formula(table, typed, f"{example_name(table)} >= 3")


def is_readable(table: Table, condition: str) -> bool:
    """A change of rules may have taken away what it names."""
    try:
        checked_condition(table, condition)
    except Refusal:
        return False
    return True


def meets(table: Table, who: Sheet, condition: str, tokens: Iterable[str] = ()) -> bool:
    """By the values that those with these tokens know, since the answer is shown to them."""
    tokens = list(tokens)
    known = who.as_known_to(tokens)
    if table.campaign.covers or known is not who:
        table = replace(table, sheets={CAMPAIGN: table.campaign.as_known_to(tokens), who.owner: known})
    with unrecorded():
        return bool(Scope(table, known).value(condition))
