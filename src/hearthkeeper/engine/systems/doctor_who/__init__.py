"""Doctor Who character growth."""

from collections.abc import Sequence

from ...book import GIVEN, load_book
from ...costs import cost_row, price_of
from ...game import Game, Rules
from ...odds import Odds
from ...request import Action, Gate, Subject
from ...sheet import Sheet, Trait
from ...table import Table
from ...words import count, listing
from . import bad_traits, growth, ladder, spend, swap

ACTIONS = (
    Action("roll", ladder.roll, Gate.PLAY, Subject.OPTIONAL),
    Action("growth adventure", growth.adventure, Gate.CARD, Subject.PARTY),
    Action("growth years", growth.years, Gate.CARD),
    Action("growth swap", swap.swap, Gate.CARD),
    Action(bad_traits.PICK, bad_traits.pick, Gate.GM),
    Action("advance", spend.advance, Gate.CARD),
    Action("buy", spend.buy, Gate.CARD),
)


class DoctorWho(Game):
    def __init__(self, add_ons: Sequence[Rules] = ()) -> None:
        super().__init__(load_book(__name__, "doctor_who.toml"), ACTIONS, add_ons)

    def badge(self, who: Sheet, trait: Trait) -> str:
        level = bad_traits.LEVELS.get(trait.rating) if trait.category == bad_traits.CATEGORY else None
        return f"({level})" if level else ""

    def status(self, table: Table, who: Sheet) -> list[str]:
        counts = listing(f"{n} {result}" for result in ladder.COUNTED if (n := ladder.counted(who, result)))
        swaps = [f"⏳ {swap.payout(s)} in {count(s['years'], 'year')}" for s in who.marks.get("swaps", ())]
        return [f"{counts} toward growth" if counts else "", *swaps]

    def hint(self, table: Table, who: Sheet, trait: Trait, action: str, bet: int | None) -> str | None:
        if action == "advance":
            new, price = spend.ap_step(table, who, trait)
            return f"{trait.rating} → {new} · {price} AP"
        if action == "buy":
            row = cost_row(table, trait, "points")
            if row is None or trait.rating >= self.cap(table, who, trait):
                return None
            return (
                "give its price"
                if row == GIVEN
                else count(price_of(who, trait, row, trait.rating + 1), "point")
            )
        if action == "roll" and trait.category not in ("attribute", "skill"):
            return None
        return super().hint(table, who, trait, action, bet)

    def odds(self, table: Table, who: Sheet, trait: str | None, bet: int | None) -> Odds:
        return growth.growth_odds(table, who)
