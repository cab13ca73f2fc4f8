"""A game's data, as read from the TOML beside its module. Each field here is a key there."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any

from .names import fold
from .sheet import Trait

GIVEN = "given"
"""Stands for a cost that varies, so that the player gives it."""
COST_WORDS = ("new", "current", "rating", "skill")


@dataclass(frozen=True)
class Category:
    key: str
    label: str
    names: Sequence[str] = ()
    costs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # kind, then favor
    start: int = 0
    cap: int | None = None  # None leaves it to the game
    starts_with: int = 0  # how many of `names` a new sheet holds
    most: int | None = None  # how many traits of it a sheet may hold
    single: bool = False  # its names all mean the sheet's one trait of this category
    once: bool = False  # learned once, not raised
    qualified: str = ""  # the category of `Name (Something)`, when that is not this one
    style: str = ""
    on_sheet: bool = True  # False for a cost row that prices something other than a trait
    note: str = ""
    cap_note: str = ""  # why, where the cap depends on other traits


@dataclass(frozen=True)
class Pool:
    label: str
    awarded: bool = False
    debt: bool = False
    next_step: str = ""


@dataclass(frozen=True)
class Option:
    default: str
    help: str
    values: Sequence[str] = ()  # empty for a whole number


@dataclass(frozen=True)
class Mark:
    label: str
    shape: Any  # "number", "text", "switch", or a list or table of shapes


@dataclass(frozen=True)
class Book:
    key: str
    name: str
    credit: str
    summary: str  # the commands to use here, for someone who typed another game's
    first_step: str = ""  # shown under a new sheet
    example: str = ""  # a trait list, as one would type it
    style: str = "number"  # or "dots" or "percent"
    favors: Sequence[str] = ("normal",)
    help: Sequence[str] = ()
    form: Sequence[str] = ()  # the categories that the sheet form lists
    cost_kinds: Mapping[str, str] = field(default_factory=dict)  # each kind of cost, and what it counts
    categories: Mapping[str, Category] = field(default_factory=dict)
    pools: Mapping[str, Pool] = field(default_factory=dict)
    options: Mapping[str, Option] = field(default_factory=dict)
    marks: Mapping[str, Mark] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    suggestions: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by "<command> <option>"
    rules: Mapping[str, Any] = field(default_factory=dict)  # read by the game's own code alone

    @cached_property
    def listed(self) -> Mapping[str, Trait]:
        """Every trait known by name, at its starting rating, by key."""
        return {fold(n): Trait(n, c.key, c.start) for c in self.categories.values() for n in c.names}

    @cached_property
    def alias_keys(self) -> Mapping[str, str]:
        return {fold(alias): fold(name) for alias, name in self.aliases.items()}

    @cached_property
    def new_sheet(self) -> Mapping[str, Trait]:
        keys = [fold(name) for c in self.categories.values() for name in c.names[: c.starts_with]]
        return {key: self.listed[key] for key in keys}


def parse_book(*sources: str) -> Book:
    """Read a book from TOML. A top-level key in a later source replaces that of an earlier one."""
    data: dict[str, Any] = {key: value for source in sources for key, value in tomllib.loads(source).items()}
    data["categories"] = {key: Category(key, **row) for key, row in data.get("categories", {}).items()}
    for part, kind in (("pools", Pool), ("options", Option), ("marks", Mark)):
        data[part] = {key: kind(**row) for key, row in data.get(part, {}).items()}
    return Book(**data)


def load_book(package: str, *filenames: str) -> Book:
    return parse_book(*(files(package).joinpath(name).read_text("utf-8") for name in filenames))
