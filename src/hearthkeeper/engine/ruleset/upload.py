"""A file that has passed its check, on its way to being adopted."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..state.codec import dump_words, load_words
from .document import Document, holds
from .format import Ruleset

_ABOUT = "about the file"  # no key of a ruleset has a space


def _dumped(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def rules_in(stored: Document) -> Document:
    return {key: value for key, value in stored.items() if key != _ABOUT}


@dataclass(frozen=True)
class Upload:
    """Once a file is laid over the game that it extends, the rules alone can't tell what the file said."""

    whole: Document
    warnings: Sequence[str] = ()
    costs: Sequence[
        Sequence[str]
    ] = ()  # those it gives or takes out: a category, kind and favor, or a start of one
    options: Sequence[str] = ()  # those whose `default` it gives

    @property
    def rules(self) -> str:
        """What a campaign stores."""
        return _dumped(self.whole)

    def gives_cost(self, category: str, kind: str, favor: str) -> bool:
        row = [category, kind, favor]
        return any(list(given) == row[: len(given)] for given in self.costs)

    def dump(self) -> str:
        about = {
            "warnings": [dump_words(warning) for warning in self.warnings],
            "costs": self.costs,
            "options": self.options,
        }
        return _dumped({**self.whole, _ABOUT: about})


def load_upload(stored: str) -> Upload:
    """A request from before 1.2.0 holds the rules alone."""
    data = json.loads(stored)
    about = data.get(_ABOUT, {})
    return Upload(
        rules_in(data),
        [load_words(warning) for warning in about.get("warnings", ())],
        about.get("costs", ()),
        about.get("options", ()),
    )


def _taken_out(node: Any, path: list[str]) -> Iterator[list[str]]:
    """The places, here or inside, where a file writes `false`."""
    if node is False:
        yield path
    elif isinstance(node, dict):
        for key, inner in node.items():
            yield from _taken_out(inner, [*path, key])


def costs_given(own: Document, whole: Document, rules: Ruleset) -> list[list[str]]:
    """A file that writes out all of a category with costs, as an export does, also says which it lacks."""
    given = []
    for key, category in rules.categories.items():
        here = ("categories", key)
        rows = [[kind, favor] for kind, favors in category.costs.items() for favor in favors]
        written = [row for row in rows if holds(own, (*here, "costs", *row))]
        keys = {"costs", *whole["categories"][key]} - {"in_words"}
        if written == rows and all(holds(own, (*here, name)) for name in keys):
            given.append([key])
        else:
            given += [[key, *row] for row in written]
        if holds(own, (*here, "costs")):
            given += _taken_out(own["categories"].get(key, {}).get("costs"), [key])
    return given


def options_given(own: Document, rules: Ruleset) -> list[str]:
    return [key for key in rules.options if holds(own, ("options", key, "default"))]
