"""A table that holds only some of a campaign's sheets, so that a large campaign costs no more than a small.

When the rules ask such a table for a sheet that it lacks, it raises `NotLoaded`. Nothing has changed by
then, so whoever stores the sheets can load those and ask again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..state.sheet import Trait


class Selector(NamedTuple):
    """Some of a campaign's sheets, or a summary of them all."""

    by: Literal["owner", "name", "word", "part of name", "player", "in play", "everyone", "taught", "count"]
    value: str | int = ""


IN_PLAY = Selector("in play")  # all who are not retired
EVERY_SHEET = Selector("everyone")
TAUGHT = Selector("taught")
COUNT = Selector("count")


class NotLoaded(Exception):
    def __init__(self, missing: Iterable[Selector]) -> None:
        self.missing = frozenset(missing)


@dataclass(frozen=True, slots=True)
class Selection:
    """What has been loaded, and what is known of the rest."""

    selectors: frozenset[Selector]
    taught: Mapping[str, Trait] = field(default_factory=dict)  # with TAUGHT
    others_in_play: int = 0  # with COUNT
    last_owner: int = 0  # with COUNT
