"""The pad on which an action writes its outcome: faces, changes and words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..basics import limits
from ..basics.names import fold
from ..basics.refusal import Refusal
from ..basics.words import Text, capital, figure, section, text
from ..dice import Dice
from ..state import tallies
from ..state.keys import read_key
from ..state.ledger import Highlight, Topic
from ..state.reads import unrecorded
from ..state.sheet import Change, Sheet, Slot, Trait
from .describe import amount_of, pool_label
from .request import Request
from .scene import Occasion
from .table import Table


@dataclass(frozen=True, slots=True)
class Outcome:
    text: Text
    dice: tuple[int, ...]
    changes: tuple[Change, ...]
    highlights: tuple[Highlight, ...]
    owed: tuple[Request, ...]  # cards that this result calls for
    next_step: str


class Draft:
    """With no dice it is a trial, which words a card: it names amounts and leaves balances out."""

    def __init__(self, scene: Occasion, dice: Dice | None) -> None:
        self.scene, self.table, self.session = scene, scene.table, scene.session
        self.next_step = ""
        self.rises: dict[Slot, int] = {}  # what has been earned or has grown, and from what: rules may follow
        self._dice = dice
        self._faces: list[int] = []
        self._sheets: dict[int, Sheet] = {}
        self._touched: dict[Slot, None] = {}
        self._parts: list[tuple[str, list[str]]] = [("", [])]
        self._highlights: list[Highlight] = []
        self._owed: list[Request] = []

    @property
    def is_trial(self) -> bool:
        return self._dice is None

    def roll(self, sides: int) -> int:
        if self._dice is None:
            raise LookupError("no die exists before a GM approves")
        if len(self._faces) >= limits.DICE_IN_ALL:
            raise Refusal(f"That takes over {limits.DICE_IN_ALL:,} dice. Ask for one character at a time.")
        self._faces.append(self._dice.randint(1, sides))
        return self._faces[-1]

    def say(self, *lines: str) -> None:
        self._parts[-1][1].extend(lines)

    def say_above(self, line: str) -> None:
        """A line about the whole result, ahead of any heading."""
        self._parts[0][1].append(line)

    def heading(self, heading: str) -> None:
        self._parts.append((heading, []))

    def highlight(self, topic: Topic, line: str) -> None:
        self._highlights.append(Highlight(topic, line))

    def owe(self, request: Request) -> None:
        self._owed.append(replace(request, session=self.session))

    def now(self, owner: int) -> Sheet:
        """A sheet with the changes so far."""
        return self._sheets.get(owner) or self.table.sheet(owner)

    @property
    def touched_sheets(self) -> list[Sheet]:
        return list(self._sheets.values())

    @property
    def table_now(self) -> Table:
        return replace(self.table, sheets={**self.table.sheets, **self._sheets})

    def set(self, slot: Slot, value: Any) -> None:
        self.set_all(slot.owner, [(slot, value)])

    def set_all(self, owner: int, values: Sequence[tuple[Slot, Any]]) -> None:
        self._sheets[owner] = self.now(owner).with_values(values)
        self._touched.update((slot, None) for slot, _ in values)

    def mark(self, who: Sheet, key: str, value: Any) -> None:
        self.set(who.slot("mark", key), value)

    def marks(self, who: Sheet, values: Mapping[str, Any]) -> None:
        self.set_all(who.owner, [(who.slot("mark", key), value) for key, value in values.items()])

    def use(self, who: Sheet, mark: str, amount: int | None = None) -> None:
        """Count something that starts again from 0 in each session. With no amount, it happens once."""
        self.marks(who, tallies.counted(self.now(who.owner), mark, self.session, amount))

    def detail(self, who: Sheet, key: str, value: Any) -> None:
        self.set(who.slot("detail", key), value)

    def add(self, who: Sheet, pool: str, amount: int) -> str:
        """Add to a pool, or take from it, within its bounds. Returns the change in words."""
        sheet = self.now(self.table.holder(who, pool).owner)
        require_room(self.table, sheet, pool, amount)
        slot, held = sheet.slot("pool", pool), sheet.pools.get(pool, 0)
        self.set(slot, held + amount)
        if amount > 0:
            self.rises.setdefault(slot, held)
        label = capital(pool_label(self.table, sheet, pool))
        if self.is_trial:
            return f"{label} {'−' if amount < 0 else '+'}{figure(abs(amount))}"
        return f"{label} {figure(held)} → {figure(held + amount)}"

    def put(self, who: Sheet, traits: Iterable[Trait]) -> list[Trait]:
        """Write traits. Returns those that moved along with them."""
        before, written = self.now(who.owner), {trait.key: trait for trait in traits}
        self.set_all(who.owner, [(who.slot("trait", key), trait) for key, trait in written.items()])
        with unrecorded():
            moved = [t for t in self.table.game.derived(before, self.now(who.owner)) if t.key not in written]
        if moved:
            self.set_all(who.owner, [(who.slot("trait", trait.name), trait) for trait in moved])
        return moved

    def remove(self, who: Sheet, trait: Trait) -> None:
        """Take a trait off a sheet, with the marks on it."""
        self.set(who.slot("trait", trait.name), None)
        self.marks(who, {key: None for key in self.now(who.owner).marks if read_key(key).trait == trait.key})

    def grow(self, who: Sheet, trait: Trait, rating: int) -> str:
        """Raise or learn a trait, and note it for the recap. Returns the change in words."""
        once, before = self.table.category(trait.category).once, self.now(who.owner)
        line = f"{trait.name} learned" if once else f"{trait.name} {trait.rating} → {rating}"
        moved = self.put(who, [trait.at(rating)])
        line += "".join(
            f", {t.name} {getattr(before.traits.get(t.key), 'rating', 0)} → {t.rating}" for t in moved
        )
        self.rises.setdefault(who.slot("trait", trait.name), trait.rating)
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

    @property
    def changes(self) -> tuple[Change, ...]:
        pairs = ((s, self.table.sheet(s.owner).get(s), self.now(s.owner).get(s)) for s in self._touched)
        return tuple(Change(slot, before, after) for slot, before, after in pairs if before != after)

    def finish(self, title: str) -> Outcome:
        changes = self.changes
        if any(
            slot.kind == "detail" and slot.key in ("chosen", "player", "retired") for slot in self._touched
        ):
            self._say_who_is_active()
        words = text(title, self._parts[0][1], (section(*part) for part in self._parts[1:]))
        faces = tuple(self._faces)
        return Outcome(words, faces, changes, tuple(self._highlights), tuple(self._owed), self.next_step)

    def _say_who_is_active(self) -> None:
        """However a player's active character comes to change, it is said."""
        before, after = self.table, self.table_now
        for player in dict.fromkeys(who.player for who in before.characters):
            old, new = before.active(player), after.active(player)
            if old and new and old.owner != new.owner:
                swapped = (
                    before.is_member(old)
                    and after.is_member(new)
                    and not after.is_member(after.sheet(old.owner))
                )
                place = ", and takes that place in the party" if swapped else ""
                self.say_above(
                    f"{new.name} replaces {old.name} as the active character{place}. "
                    "`/character use` switches."
                )


def require_room(table: Table, who: Sheet, pool: str, amount: int) -> None:
    """Refuse an amount that the pool cannot pay or hold. Rolls check their extremes before any die."""
    rule, held = table.game.pool(pool), who.pools.get(pool, 0)
    if amount < 0 and held + amount < 0 and not rule.debt:
        require_points(table, who, pool, -amount)
    if abs(held + amount) > limits.POOL:
        raise Refusal(
            f"{who.name or 'The group'} has {held:,} {rule.label}, and this could make it {held + amount:,}. "
            f"A pool holds {limits.POOL:,} at most. Spend some first, or use a smaller amount."
        )


def require_points(table: Table, who: Sheet, pool: str, price: int, extra: int = 0) -> None:
    """Refuse a price that the pool, with `extra` points from elsewhere, cannot meet."""
    rule, held = table.game.pool(pool), who.pool(pool) + extra
    if price > held:
        source = f" A GM gives more with `{table.game.award_command(pool)}`." if rule.awarded else ""
        raise Refusal(
            f"That takes {amount_of(table, who, pool, price)} and "
            f"{who.name or 'the group'} has {figure(held)}: "
            f"{figure(price - held)} missing.{source}"
        )
