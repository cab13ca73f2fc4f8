"""Of Hearth & the Harrowing."""

from collections.abc import Sequence

from ...game import Game, Rules
from ...odds import Odds, percent
from ...request import Action, Gate, Subject
from ...sheet import Sheet, Trait
from ...table import Table
from ...words import count
from . import downtime, phase, ticks
from .bases import BOOK, base_score, can_use, listed_base

ACTIONS = (
    Action("roll", ticks.roll, Gate.PLAY, Subject.OPTIONAL),
    Action("tick", ticks.tick, Gate.SHEET),
    Action("hearth", phase.hearth, Gate.CARD, Subject.PARTY),
    Action("advance", phase.advance, Gate.CARD),
    Action("train", downtime.train, Gate.CARD),
    Action("research", downtime.research, Gate.CARD),
)


class Hearth(Game):
    def __init__(self, add_ons: Sequence[Rules] = ()) -> None:
        super().__init__(BOOK, ACTIONS, add_ons)

    def unlearned(self, who: Sheet, trait: Trait) -> Trait:
        formula = listed_base(trait)
        return trait.at(base_score(who, formula)) if formula else trait

    def badge(self, who: Sheet, trait: Trait) -> str:
        return "✓" if ticks.is_ticked(who, trait) else ""

    def status(self, table: Table, who: Sheet) -> list[str]:
        allowed = int(table.option("downtime_per_session"))
        spent = 0 < allowed <= table.used(who, "downtime")
        return [
            f"✓ {count(len(phase.ticked(table, who)), 'tick')} · Experience Bonus +{phase.bonus(who)}",
            "⏳ downtime used this session" if spent else "",
        ]

    def hint(self, table: Table, who: Sheet, trait: Trait, action: str, bet: int | None) -> str | None:
        shown = f"{self.show(table, trait)} {self.badge(who, trait)}".strip()
        if action in ("advance", "odds"):
            due = ticks.is_ticked(who, trait) and not phase.was_checked(table, who, trait)
            if not (ticks.can_tick(table, trait) and can_use(who, trait)) or (
                action == "advance" and not due
            ):
                return None
            check = phase.check_of(table, who, trait)
            return f"{shown} · needs {check.needs} · {percent(check.chance)}"
        if action in ("train", "research"):
            return (shown if can_use(who, trait) else "new") if trait.category in downtime.STUDIED else None
        if action in ("roll", "tick"):
            return (
                shown if can_use(who, trait) and (action == "roll" or ticks.can_tick(table, trait)) else None
            )
        return shown

    def odds(self, table: Table, who: Sheet, trait: str | None, bet: int | None) -> Odds:
        return phase.check_odds(table, who, trait)

    def offers(self, moment: str) -> Sequence[str]:
        return ("hearth",) if moment == "end" else ()
