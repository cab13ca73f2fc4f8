"""Other tools' character files, recognised by their content. Each has one reader here."""

from typing import Any

from ...engine import Refusal, Table
from ...engine.actions.imports import Imported
from . import dholes_house, dndbeyond, foundry, progeny
from .found import Found

_READERS = (foundry, dholes_house, progeny, dndbeyond)


def read_tool_file(table: Table, document: Any, name: str | None) -> tuple[Imported, list[str]] | None:
    """The character and notes on the file; None if no tool known here wrote it."""
    try:
        found: Found | None = next(filter(None, (reader.read(document) for reader in _READERS)), None)
    except (AttributeError, TypeError, KeyError, IndexError, RecursionError):
        raise Refusal("That file is damaged: a part of it has the wrong form. Export it again.") from None
    return found.for_table(table, name) if found else None
