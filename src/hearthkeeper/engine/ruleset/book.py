"""A book: the ruleset of a game that is written in Python, with the tables that only such a game has."""

import tomllib
from collections.abc import Mapping
from functools import cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic import ConfigDict

from .format import Ruleset
from .growth_format import Spend


class Mark(NamedTuple):
    label: str
    shape: Any  # "number", "text", "switch", or a list or table of shapes; a key ending in ? may be absent
    shown: bool = False  # whether history gives its value


class Book(Ruleset):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    marks: dict[str, Mark] = {}
    suggestions: dict[str, list[str]] = {}  # by "<command> <option>"
    rules: dict[str, Any] = {}  # read by the game's own code alone

    @cached_property
    def spends(self) -> Mapping[str, Spend]:
        """Its own actions decide what a cost buys."""
        return {}


def parse_book(*sources: str) -> Book:
    """Read a book from TOML. A top-level key in a later source replaces that of an earlier one."""
    return Book(**{key: value for source in sources for key, value in tomllib.loads(source).items()})


def load_book(package: str, *filenames: str) -> Book:
    return parse_book(*(files(package).joinpath(name).read_text("utf-8") for name in filenames))
