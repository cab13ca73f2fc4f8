"""The parts that every Foundry VTT actor has."""

from dataclasses import dataclass
from typing import Any

from .found import Found


@dataclass(frozen=True, slots=True)
class Actor:
    name: str
    type: str
    system: dict[str, Any]
    items: list[tuple[str, str, dict[str, Any]]]  # each one's type, name and data
    raw: dict[str, Any]

    def of_type(self, kind: str) -> list[tuple[str, dict[str, Any]]]:
        return [(name, data) for own, name, data in self.items if own == kind]

    def first_name_of(self, kind: str) -> str:
        return next((name for name, _ in self.of_type(kind)), "")

    def start(self, game: str, game_name: str, *read: str) -> Found:
        """`read` are the types of item that the reader takes. The rest are named as left out."""
        skipped = [f"{kind[:20]} item" for kind, _, _ in self.items if kind not in read]
        return Found(game, game_name, "Foundry VTT", self.name, skipped=skipped)
