"""What a failed roll offers. Its entry keeps this, so that a button needs only the entry's number."""

from collections.abc import Mapping
from typing import NamedTuple


class Attempt(NamedTuple):
    """A play roll, as it was asked for."""

    what: str
    modifier: int = 0
    difficulty: str | None = None
    edge: int = 0


class RollOffer(NamedTuple):
    """One second chance for one character."""

    owner: int
    key: str  # of its table in the rules
    label: str  # the same for every character: `Spend Luck`
    words: str  # with this one's price: `Spend 12 Luck`
    rolled: str  # what was rolled, in words
    attempt: Attempt
    price: Mapping[str, int]  # by pool or trait, as the rules name it
