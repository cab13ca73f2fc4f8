"""The pad on which an action writes its outcome: faces, changes and words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import limits
from .describe import amount_of
from .dice import Dice
from .names import fold
from .refusal import Refusal
from .request import Request
from .sheet import Change, Sheet, Slot, Trait
from .words import Text, capital, section, text

if TYPE_CHECKING:
    from .table import Table
    from .terms import Scene

Topic = Literal["award", "growth", "near-miss", "news"]


class Highlight(NamedTuple):
    """A line for the session's recap. News is also announced at once."""

    topic: Topic
    line: str


@dataclass(frozen=True, slots=True)
class Outcome:
    text: Text
    dice: tuple[int, ...]
    changes: tuple[Change, ...]
    highlights: tuple[Highlight, ...]
    owed: tuple[Request, ...]  # cards that this result calls for
    next_step: str


class Draft:
    def __init__(self, scene: Scene, dice: Dice) -> None:
        self.table = scene.table
        self.next_step = ""
        self._dice = dice
        self._faces: list[int] = []
        self._sheets: dict[int, Sheet] = {}
        self._touched: dict[Slot, None] = {}
        self._parts: list[tuple[str, list[str]]] = [("", [])]
        self._highlights: list[Highlight] = []
        self._owed: list[Request] = []

    def roll(self, sides: int) -> int:
        self._faces.append(self._dice.randint(1, sides))
        return self._faces[-1]

    def say(self, *lines: str) -> None:
        self._parts[-1][1].extend(lines)

    def heading(self, heading: str) -> None:
        self._parts.append((heading, []))

    def highlight(self, topic: Topic, line: str) -> None:
        self._highlights.append(Highlight(topic, line))

    def owe(self, request: Request) -> None:
        self._owed.append(request)

    def now(self, owner: int) -> Sheet:
        """A sheet with the changes so far."""
        return self._sheets.get(owner) or self.table.sheet(owner)

    def set(self, slot: Slot, value: Any) -> None:
        self._sheets[slot.owner] = self.now(slot.owner).changed(slot, value)
        self._touched[slot] = None

    def mark(self, who: Sheet, key: str, value: Any) -> None:
        self.set(who.slot("mark", key), value)

    def use(self, who: Sheet, mark: str, amount: int) -> None:
        """Count something that starts again from 0 in each session."""
        used = self.table.used(self.now(who.owner), mark) + amount
        self.mark(who, mark, {"session": self.table.session, "used": used})

    def detail(self, who: Sheet, key: str, value: Any) -> None:
        self.set(who.slot("detail", key), value)

    def add(self, who: Sheet, pool: str, amount: int) -> str:
        """Add to a pool, or take from it, within its bounds. Returns the change in words."""
        sheet = self.now(who.owner)
        require_room(self.table, sheet, pool, amount)
        held = sheet.pool(pool)
        self.set(who.slot("pool", pool), held + amount)
        return f"{capital(self.table.game.pool(pool).label)} {held} → {held + amount}"

    def put(self, who: Sheet, traits: Sequence[Trait]) -> list[Trait]:
        """Write traits. Returns those that moved along with them."""
        before = self.now(who.owner)
        for trait in traits:
            self.set(who.slot("trait", trait.name), trait)
        written = {trait.key for trait in traits}
        moved = [t for t in self.table.game.derived(before, self.now(who.owner)) if t.key not in written]
        for trait in moved:
            self.set(who.slot("trait", trait.name), trait)
        return moved

    def remove(self, who: Sheet, trait: Trait) -> None:
        """Take a trait off a sheet, with the marks on it."""
        self.set(who.slot("trait", trait.name), None)
        for key in self.now(who.owner).marks:
            if key.partition("@")[2] == trait.key:
                self.mark(who, key, None)

    def grow(self, who: Sheet, trait: Trait, rating: int) -> str:
        """Raise or learn a trait, and note it for the recap. Returns the change in words."""
        once = self.table.category(trait.category).once
        line = f"{trait.name} learned" if once else f"{trait.name} {trait.rating} → {rating}"
        moved = self.put(who, [trait.at(rating)])
        line += "".join(f", {t.name} {who.rating(t.name)} → {t.rating}" for t in moved)
        self.highlight("growth", f"{who.name}: {line}")
        return line

    def name(self, who: Sheet, name: str) -> None:
        """Name a character. Every way to get a name passes here, so one rule holds for all."""
        if fold(name) == "party":
            raise Refusal("`party` means the whole party in commands. Choose another name.")
        for other in map(self.now, {*self.table.sheets, *self._sheets} - {who.owner}):
            if fold(other.name) == fold(name):
                state = "a retired character" if other.retired else "a character"
                raise Refusal(f"There is already {state} called {other.name} here. Choose another name.")
        self.detail(who, "name", name)

    def finish(self, title: str) -> Outcome:
        pairs = ((s, self.table.sheet(s.owner).get(s), self.now(s.owner).get(s)) for s in self._touched)
        changes = tuple(Change(slot, before, after) for slot, before, after in pairs if before != after)
        words = text(title, self._parts[0][1], (section(*part) for part in self._parts[1:]))
        faces = tuple(self._faces)
        return Outcome(words, faces, changes, tuple(self._highlights), tuple(self._owed), self.next_step)


def require_room(table: Table, who: Sheet, pool: str, amount: int) -> None:
    """Refuse an amount that the pool cannot pay or hold. Rolls check their extremes before any die."""
    rule, held = table.game.pool(pool), who.pool(pool)
    name = who.name or "The group"
    if amount < 0 and held + amount < 0 and not rule.debt:
        require_points(table, who, pool, -amount)
    if abs(held + amount) > limits.POINTS:
        raise Refusal(
            f"{name} has {held} {rule.label}, and this could make it {held + amount}. A pool holds "
            f"{limits.POINTS:,} at most. Spend some first, or use a smaller amount."
        )


def require_points(table: Table, who: Sheet, pool: str, price: int, extra: int = 0) -> None:
    """Refuse a price that the pool, with `extra` points from elsewhere, cannot meet."""
    rule, held = table.game.pool(pool), who.pool(pool) + extra
    if price > held:
        source = f" A GM gives more with `/award {pool}`." if rule.awarded else ""
        raise Refusal(
            f"That takes {amount_of(table, who, pool, price)} and {who.name or 'the group'} has {held}: "
            f"{price - held} missing.{source}"
        )
