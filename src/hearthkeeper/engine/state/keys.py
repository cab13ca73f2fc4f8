"""The keys of pools, marks and details. This is the one place that knows how they are stored."""

import re
from functools import lru_cache
from typing import Self

_STORED = re.compile(r"([^@:]*)([@:]?)(.*)", re.S)


class Key(str):
    """What a value is, and the trait or the name that it belongs to.

    A key equals its stored text, so sheets, exports and the engine's API take either.
    """

    what: str
    trait: str  # the key of the trait that it is on, if any
    name: str  # which one of its kind, such as an option's name

    def __new__(cls, what: str, *, trait: str = "", name: str = "") -> Self:
        key = super().__new__(cls, f"{what}@{trait}" if trait else f"{what}:{name}" if name else what)
        key.what = what
        key.trait = trait
        key.name = name
        return key

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, str]]:
        return (self.what,), {"trait": self.trait, "name": self.name}

    def sibling(self, what: str) -> "Key":
        return Key(what, trait=self.trait, name=self.name)

    @property
    def cost_row(self) -> tuple[str, str, str] | None:
        """A house rule's category, kind of cost and favor."""
        parts = self.name.split(":")
        return (parts[0], parts[1], parts[2]) if self.what == "cost" and len(parts) == 3 else None


@lru_cache(maxsize=4096)
def read_key(stored: str) -> Key:
    """Only the first separator counts, so a name may hold any character."""
    found = _STORED.fullmatch(stored)
    assert found  # the pattern matches any text
    what, sign, rest = found.groups()
    if not rest:
        return Key(str(stored))
    return Key(what, trait=rest) if sign == "@" else Key(what, name=rest)


@lru_cache(maxsize=1024)
def option_key(option: str) -> Key:
    return Key("option", name=option)


@lru_cache(maxsize=1024)
def cost_key(category: str, kind: str, favor: str) -> Key:
    return Key("cost", name=f"{category}:{kind}:{favor}")


RULES = Key("rules")
"""The campaign's detail that holds the ruleset it has adopted, whole."""
SESSION_DETAILS = ("session", "title", "ended")
