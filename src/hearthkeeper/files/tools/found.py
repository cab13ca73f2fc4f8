"""What a reader finds in a file, and how it becomes a sheet of this campaign's."""

from dataclasses import dataclass, field
from typing import Any

from ...engine import Refusal, Sheet, Table
from ...engine.actions.imports import Imported
from ...engine.basics import limits
from ...engine.basics.names import checked_name, fold
from ...engine.basics.words import count, some
from ...engine.play.lookup import lookup_trait
from ...engine.play.typed import Written
from .values import number, words


@dataclass
class Found:
    game: str  # the built-in game that the file is for
    game_name: str
    tool: str
    name: str
    traits: list[Written] = field(default_factory=list)
    ticks: list[str] = field(default_factory=list)
    pools: dict[str, int] = field(default_factory=dict)
    earned: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(
        self,
        name: str,
        value: Any,
        category: str | None = None,
        ticked: bool = False,
        favor: str | None = None,
    ) -> None:
        """`category` is for a name that the game doesn't list. A value that is null is no rating."""
        rating = number(value, name)
        name = name[: limits.NAME].strip()
        if rating is None or not fold(name):
            return
        if len(self.traits) >= limits.TRAITS:
            raise Refusal(f"That file holds over {limits.TRAITS} traits, which is more than a sheet can.")
        self.traits.append(
            Written(name=name, rating=max(0, rating), fallback=category, favor=favor, where=self.tool)
        )
        if ticked:
            self.ticks.append(name)

    def note(self, label: str, value: Any) -> None:
        if text := words(value)[: limits.REASON].strip():
            self.texts[label] = text

    def _placed(self, table: Table, who: Sheet) -> list[Written]:
        """Each under a name of its own. A second of one name is numbered, so that no rating is dropped."""
        placed = []
        seen: set[str] = set()
        homeless = []
        for item in self.traits:
            known = lookup_trait(table, who, item["name"])
            category = item.get("fallback")
            if category not in table.trait_categories:
                category = None
            if not (known or category):
                homeless.append(f"{item['name']} {item['rating']}")
                continue
            name = known.name if known else item["name"]
            if known and category and known.category != category and known.key not in who.traits:
                name = name if "(" in name else f"{name[:60]} ({category.title()})"
                item = Written(**{**item, "category": category})
            for copy in range(2, len(seen) + 3):
                if fold(name) not in seen:
                    break
                name = (
                    f"{item['name'][:70].removesuffix(')')} {copy})"
                    if item["name"].endswith(")")
                    else f"{item['name'][:70]} (no. {copy})"
                )
            seen.add(fold(name))
            favor = item.get("favor") if item.get("favor") in table.rules.favors else None
            placed.append(
                Written(
                    **{
                        **item,
                        "name": name,
                        "fallback": category or (known.category if known else None),
                        "favor": favor,
                    }
                )
            )
        if homeless:
            self.remarks.append(
                f"These rules have no place for {some(homeless, 30)}. `/campaign cost` adds a category."
            )
        return placed

    def for_table(self, table: Table, name: str | None) -> tuple[Imported, list[str]]:
        rules = table.rules
        if self.game != rules.extends and (rules.extends not in ("", "custom") or not rules.categories):
            raise Refusal(
                f"That {self.tool} file is for {self.game_name}, and this campaign plays {rules.name}."
            )
        if not (name or self.name):
            raise Refusal(
                "That file doesn't say whose sheet it is. Send it again with the character's `name`."
            )
        name = checked_name(name or self.name[: limits.NAME], "character")
        traits = self._placed(table, table.named(name) or Sheet(0))
        pools, earned = (
            {k: max(0, n) for k, n in held.items() if k in rules.pools} for held in (self.pools, self.earned)
        )
        if not traits:
            raise Refusal(f"That {self.tool} file has no ratings that {rules.name} can hold.")
        left = [count(self.skipped.count(kind), kind) for kind in dict.fromkeys(self.skipped)]
        notes = [
            f"Read as a file from {self.tool}.",
            *self.remarks,
            f"Left out: {some(left, 8)}." if left else "",
        ]
        return Imported(
            name=name, traits=traits, pools=pools, earned=earned, ticks=self.ticks, notes=self.texts
        ), [n for n in notes if n]
