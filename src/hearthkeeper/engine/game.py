"""The interface between a game and everything else. A game overrides only the hooks it needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from . import limits
from .actions import COMMON_ACTIONS
from .book import Book, Option, Pool
from .odds import Odds
from .refusal import Refusal
from .request import Action
from .sheet import Sheet, Trait
from .words import dots

if TYPE_CHECKING:
    from .table import Table

PLAY_ROLLS = Option("approve", "whether a player's play roll waits for a GM", ("approve", "free"))


class Rules:
    """A book with its actions. Alone it is an add-on: a way to roll that any game can take along."""

    def __init__(self, book: Book, actions: Iterable[Action]) -> None:
        self.book = book
        self.actions: Mapping[str, Action] = {action.name: action for action in actions}

    def status(self, table: Table, who: Sheet) -> list[str]:
        """Short notes for the sheet and `/party`, such as a wait. Empty ones are left out."""
        return []


class Game(Rules):
    def __init__(self, book: Book, actions: Iterable[Action], add_ons: Sequence[Rules] = ()) -> None:
        super().__init__(book, [*COMMON_ACTIONS, *(a for r in add_ons for a in r.actions.values()), *actions])
        self.rulebooks = (self, *add_ons)
        self.marks = {key: mark for rules in self.rulebooks for key, mark in rules.book.marks.items()}
        self.options = {key: option for rules in self.rulebooks for key, option in rules.book.options.items()}
        self.options["play_rolls"] = PLAY_ROLLS

    def pool(self, key: str) -> Pool:
        return self.book.pools[key.partition("@")[0]]

    def show(self, table: Table, trait: Trait) -> str:
        """A rating as this game writes it."""
        style = table.category(trait.category).style or self.book.style
        return dots(trait.rating) if style == "dots" else f"{trait.rating}{'%' if style == 'percent' else ''}"

    def cap(self, table: Table, who: Sheet, trait: Trait) -> int:
        return table.category(trait.category).cap or limits.RATING

    def unlearned(self, who: Sheet, trait: Trait) -> Trait:
        """A trait that is not on the sheet, at the rating this character has in it all the same."""
        return trait

    def derived(self, before: Sheet, after: Sheet) -> list[Trait]:
        """Traits that follow others, as they stand once those have changed."""
        return []

    def check(self, table: Table, who: Sheet, trait: Trait) -> None:
        """Refuse a trait that the game does not allow on this sheet, which already holds it."""

    def badge(self, who: Sheet, trait: Trait) -> str:
        """A mark to show beside a trait on the sheet."""
        return ""

    def campaign_status(self, table: Table) -> list[str]:
        """What the whole group shares, for `/party` and `/campaign show`."""
        return []

    def hint(self, table: Table, who: Sheet, trait: Trait, action: str, bet: int | None) -> str | None:
        """What autocomplete says of a trait for this command. None, or a Refusal, leaves it out."""
        return self.show(table, trait)

    def odds(self, table: Table, who: Sheet, trait: str | None, bet: int | None) -> Odds:
        raise Refusal(f"Growth in {self.book.name} rolls no dice. {self.book.summary}")

    def offers(self, moment: str) -> Sequence[str]:
        """Party actions to put on a card at the "start" or "end" of a session, if they have work to do."""
        return ()
