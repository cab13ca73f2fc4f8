"""What to offer while someone types a trait."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..names import clean, fold, matching
from ..refusal import Refusal
from ..sheet import Sheet
from ..table import Table
from ..traits import known_names


def trait_suggestions(
    table: Table, who: Sheet, action: str, typed: str, bet: int | None = None
) -> Iterator[tuple[str, str]]:
    """Each trait that this command can take, best first, with the game's note on it."""
    game = table.game
    for name in matching(typed, known_names(table, who)):
        trait = who.trait(name) or game.unlearned(who, game.book.listed[fold(name)])
        with suppress(Refusal):
            if (hint := game.hint(table, who, trait, action, bet)) is not None:
                yield name, hint


def last_item(typed: str, separator: str) -> tuple[str, str]:
    """Split a list or sum being typed into what is finished, ready to add to, and the rest."""
    *done, rest = re.split(re.escape(separator.strip()), clean(typed))
    return "".join(item.strip() + separator for item in done), rest.strip()
