"""Numbers in a file that the rules work out for themselves, such as a level."""

from ..engine import Table
from ..engine.basics.names import loose, quote
from .notes import Notes
from .trait_lists import summed_as


def is_worked_out(table: Table, name: str) -> bool:
    return any(loose(rule.label) == loose(name) for rule in table.rules.values.values() if rule.label)


def note_worked_out(table: Table, name: str, notes: Notes) -> None:
    for category in table.categories.values():
        if category.names and loose(summed_as(table, category)) == loose(name):
            notes.say(
                f"Skipped {quote(name)}, which is the sum of the {category.label}. "
                f"Give those under `{category.key.title()}`, like `{category.names[0]} 3`."
            )
            return
    notes.name("Skipped, as the rules work it out for `/sheet`: {}.", quote(name))
