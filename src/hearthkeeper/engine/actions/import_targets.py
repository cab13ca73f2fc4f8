"""A file that comes through a form is meant for a new character, or for one sheet, and for nothing else."""

from collections.abc import Sequence

from ..basics.refusal import Refusal
from ..play.table import Table
from .imports import Imported


def as_new(table: Table, sheets: Sequence[Imported]) -> Sequence[Imported]:
    for sheet in sheets:
        if taken := table.named(sheet["name"]):
            raise Refusal(
                f"There is already a character called {taken.name} here. Choose another name; "
                "or to update that sheet, pick Import a file under its More… menu."
            )
    return sheets


def as_update_of(owner: int, table: Table, sheets: Sequence[Imported]) -> Sequence[Imported]:
    """A party's file gives just that character's part."""
    who = table.numbered(owner)
    named = [table.named(sheet["name"]) for sheet in sheets]
    if own := [sheet for sheet, found in zip(sheets, named, strict=True) if found and found.owner == owner]:
        return own
    if len(sheets) > 1:
        raise Refusal(f"That file has several characters, and {who.name} is not among them. Attach another.")
    if other := named[0]:
        raise Refusal(f"That file is for {other.name}, not {who.name}. Attach {who.name}'s own.")
    return [Imported(**{**sheets[0], "name": str(who.name)})]
