"""The whole state of one campaign, and the questions asked of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from .book import Category
from .names import clean, did_you_mean, fold, quote
from .refusal import Refusal
from .sheet import CAMPAIGN, Change, Sheet, apply
from .words import choices, listing

if TYPE_CHECKING:
    from .game import Game


@dataclass(frozen=True)
class Table:
    game: Game
    sheets: Mapping[int, Sheet] = field(default_factory=dict)
    gms: frozenset[int] = frozenset()

    def after(self, changes: Iterable[Change]) -> Table:
        return replace(self, sheets=apply(self.sheets, changes))

    def sheet(self, owner: int) -> Sheet:
        return self.sheets.get(owner) or Sheet(owner)

    @cached_property
    def campaign(self) -> Sheet:
        return self.sheet(CAMPAIGN)

    @property
    def session(self) -> int:
        return int(self.campaign.details.get("session", 1))

    @property
    def session_ended(self) -> bool:
        return "ended" in self.campaign.details

    def require_session(self, number: int) -> None:
        if not 1 <= number <= self.session:
            raise Refusal(f"There is no session {number}. Give one from 1 to {self.session}.")

    def used(self, who: Sheet, mark: str) -> int:
        """How much `Draft.use` has counted under this mark in this session."""
        tally = who.marks.get(mark)
        return tally["used"] if tally and tally["session"] == self.session else 0

    def option(self, key: str) -> str:
        return str(self.campaign.details.get(f"option:{key}", self.game.options[key].default))

    @cached_property
    def characters(self) -> list[Sheet]:
        """In order of creation, retired ones included."""
        return [sheet for _, sheet in sorted(self.sheets.items()) if sheet.name]

    def active(self, player: int) -> Sheet | None:
        """The character that this player chose last."""
        own = [c for c in self.characters if c.player == player and not c.retired]
        return max(own, key=lambda c: c.details.get("chosen", 0), default=None)

    @cached_property
    def party(self) -> list[Sheet]:
        active = [self.active(player) for player in {c.player for c in self.characters} - self.gms]
        return sorted((c for c in active if c and not c.away), key=lambda c: c.owner)

    def numbered(self, owner: int) -> Sheet:
        who = self.sheet(owner)
        if not who.name:
            raise Refusal("That character no longer exists. `/party` lists those who do.")
        return who

    def named(self, name: str) -> Sheet | None:
        return next((c for c in self.characters if fold(c.name) == fold(name)), None)

    def lookup(self, name: str) -> Sheet | None:
        """The character with this name, or the only one with it as a word of their name."""
        if exact := self.named(name):
            return exact
        found = [c for c in self.characters if fold(name) in map(fold, c.name.split())]
        if len(found) > 1:
            names = listing((c.name for c in found[:10]), "or")
            raise Refusal(f"{quote(name)} could be {names}. Type the whole name.")
        return found[0] if found else None

    def character(self, name: str) -> Sheet:
        if found := self.lookup(name):
            return found
        near = did_you_mean(name, (c.name for c in self.characters))
        way_out = near or " `/party` lists the characters, and `/character create` adds one."
        raise Refusal(f"No character here is called {quote(name)}.{way_out}")

    @cached_property
    def house_rules(self) -> Mapping[tuple[str, str, str], str]:
        """Formulas by category, kind of cost and favor."""
        rows = ((key.split(":"), value) for key, value in self.campaign.details.items())
        return {(key[1], key[2], key[3]): value for key, value in rows if key[0] == "cost"}

    @cached_property
    def categories(self) -> Mapping[str, Category]:
        """The book's categories with the house rules laid over them, then the campaign's own."""
        merged = dict(self.game.book.categories)
        for (key, kind, favor), formula in sorted(self.house_rules.items()):
            old = merged.get(key) or _own_category(key)
            merged[key] = replace(old, costs={**old.costs, kind: {**old.costs.get(kind, {}), favor: formula}})
        return merged

    def category(self, key: str) -> Category:
        return self.categories.get(key) or _own_category(key)

    def lookup_category(self, typed: str) -> Category | None:
        key = fold(category_key(typed).replace("-", ""))
        for category in self.categories.values():
            short = fold(category.key.replace("-", ""))
            if key in (short, short + "s", fold(category.label.replace("-", ""))):
                return category
        return None

    def trait_category(self, typed: str) -> Category:
        found = self.lookup_category(typed)
        if found is None or not found.on_sheet:
            raise Refusal(f"{quote(typed)} is not a category here. Use {choices(self.trait_categories)}.")
        return found

    @property
    def trait_categories(self) -> list[str]:
        return [key for key, category in self.categories.items() if category.on_sheet]


def category_key(typed: str) -> str:
    return "-".join(clean(typed).casefold().replace("_", " ").split())


def _own_category(key: str) -> Category:
    return Category(key, key.replace("-", " ").title())
