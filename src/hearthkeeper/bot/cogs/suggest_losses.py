"""Autocomplete for the `loss` of a roll."""

from ...engine import Table
from ...engine.dice.losses import parse_loss
from ...engine.secrecy.reader import Reader
from . import suggest
from .completion import Suggestions, Typing, accepted


def losses(table: Table, reader: Reader, typing: Typing) -> Suggestions:
    """The game's usual ones, if this roll can take them. Amounts don't decide that, so few are tried."""
    fits: dict[str, bool] = {}
    for value, note in suggest.listed(table, reader, typing):
        trait = parse_loss(value).trait
        if trait not in fits:
            fits[trait] = any(accepted(table, reader, typing, [(value, note)]))
        if fits[trait]:
            yield value, note
