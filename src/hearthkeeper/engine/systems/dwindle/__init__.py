"""Dwindle."""

import re
from collections.abc import Sequence

from ...book import load_book
from ...game import Game, Rules
from ...odds import Bar, Odds, percent
from ...request import Action, Gate, Subject
from ...sheet import Sheet, Trait
from ...table import Table
from ...traits import find_trait
from ...words import section, text
from . import endeavors, loot, setbacks, team

ACTIONS = (
    Action("roll", setbacks.roll, Gate.PLAY, Subject.OPTIONAL),
    Action("advance", team.advance, Gate.CARD),
    Action("dwindle invest", team.invest, Gate.CARD),
    Action("dwindle tier", team.set_tier, Gate.GM, Subject.NONE),
    Action("dwindle setback", setbacks.setback, Gate.SHEET),
    Action("dwindle seats", setbacks.seats, Gate.GM, Subject.NONE),
    Action("dwindle loot", loot.loot, Gate.CARD),
    Action("dwindle pay", loot.pay, Gate.SHEET),
    Action("dwindle convert", loot.convert, Gate.CARD),
    Action("dwindle income", endeavors.income, Gate.CARD, Subject.PARTY),
    Action("dwindle endeavor add", endeavors.add, Gate.GM),
    Action("dwindle endeavor remove", endeavors.remove, Gate.GM, Subject.NONE),
    Action("dwindle endeavor pause", endeavors.pause, Gate.GM, Subject.NONE),
    Action("dwindle endeavor resume", endeavors.resume, Gate.GM, Subject.NONE),
)


class Dwindle(Game):
    def __init__(self, add_ons: Sequence[Rules] = ()) -> None:
        super().__init__(load_book(__name__, "dwindle.toml"), ACTIONS, add_ons)

    def status(self, table: Table, who: Sheet) -> list[str]:
        return [*(e.line(table) for e in endeavors.endeavors_of(who)), endeavors.debt_hook(who)]

    def campaign_status(self, table: Table) -> list[str]:
        seats = " → ".join(who.name for who in setbacks.seated_party(table))
        return [
            team.progress(table, team.tier_of(table), table.campaign.pool("team")),
            seats and f"Seats: {seats}",
        ]

    def hint(self, table: Table, who: Sheet, trait: Trait, action: str, bet: int | None) -> str | None:
        if action == "advance":
            new, price = team.xp_step(table, who, trait)
            return f"{trait.rating} → {new} · {price} XP"
        return None if action == "roll" else super().hint(table, who, trait, action, bet)

    def odds(self, table: Table, who: Sheet, trait: str | None, bet: int | None) -> Odds:
        """Growth is bought here, so the chances are those of a setback, and of each haul."""
        dice = self.book.rules["tier_dice"]
        pools = {f"{number}d6": [6] * number for number in range(1, 7)}
        lines = ["A rank is bought with XP and needs no roll. Setbacks earn the XP."]
        if trait and re.match(r"(?i)\s*[0-9]*d[0-9]", trait):
            pools = {"Yours": setbacks.parse_dice(table, trait), **pools}
        elif trait:
            found = find_trait(table, who, trait)
            new, price = team.xp_step(table, who, found)
            lines.append(f"{found.name} {new}: {price} XP, 100%. {who.name} has {who.pool('xp')} XP.")
        bars = tuple(Bar(label, setbacks.setback_chance(pool)) for label, pool in pools.items())
        hauls = (
            f"Tier {n}: 1 to {d}, each {percent(setbacks.setback_chance([d]))}" for n, d in enumerate(dice, 1)
        )
        sections = [
            section("A setback", (f"{b.label}: {percent(b.chance)}" for b in bars)),
            section("Loot", hauls),
        ]
        return Odds(
            text(f"{who.name}: the odds in Dwindle", lines, sections), "Chance of a setback, by dice", bars
        )

    def offers(self, moment: str) -> Sequence[str]:
        return ("dwindle income",) if moment == "start" else ()
