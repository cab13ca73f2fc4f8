"""`hearthkeeper rules check` and `rules schema`"""

import json
from pathlib import Path

from ..engine import Refusal
from ..engine.basics.words import count
from ..engine.ruleset.document import MOST_BYTES
from ..engine.ruleset.reading import schema
from ..engine.systems import GAMES
from ..files.rules_reader import read_rules
from .settings import SetupError


def check_rules(path: Path) -> int:
    game = GAMES["custom"]
    try:
        with path.open("rb") as file:
            text, notes = read_rules(file.read(4 * MOST_BYTES + 4))
        for note in notes:
            print(note)
        stored = game.checked(text)
    except OSError as error:
        raise SetupError(f"Can't read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        print(refusal)
        return 1
    rules = game.under(stored).book
    sizes = (
        count(len(rules.categories), "category", "categories"),
        count(len(rules.listed), "listed trait"),
        count(len(rules.pools), "pool"),
    )
    print(f"{rules.name} has no mistakes: {', '.join(sizes)}.")
    for warning in game.warnings(stored):
        print(f"Warning: {warning}")
    return 0


def print_schema() -> int:
    print(json.dumps(schema(), indent=1))
    return 0
