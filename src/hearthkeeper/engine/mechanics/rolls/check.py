"""What each kind of play roll hands back, so that a loss or a second chance can be built on any of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...play.draft import Draft
from ...play.scope import Scope
from ...state.sheet import Slot


class Fall(NamedTuple):
    """How the dice fell."""

    result: str
    succeeded: bool
    scope: Scope | None = None  # the roll's words; plain dice have none


class Check(NamedTuple):
    rolled: str  # what is rolled, in words
    lines: Sequence[str]  # for the card
    throw: Callable[[Draft], Fall]  # rolls, and applies what the result ticks, counts and earns
    about: Sequence[Slot] = ()  # the traits rolled
    can_fail: bool = True
    has_results: bool = True  # whether the `results` of `[roll]` name it
