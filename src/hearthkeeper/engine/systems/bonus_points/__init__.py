"""Bonus Points, for World of Darkness, Exalted and Scion. The three differ only in their TOML."""

from collections.abc import Sequence

from ...book import GIVEN, load_book
from ...costs import cost_row, price_of
from ...game import Game, Rules
from ...names import fold
from ...odds import Odds, percent
from ...refusal import Refusal
from ...request import Action, Gate, Subject
from ...sheet import Sheet, Trait
from ...table import Table
from ...traits import lookup_trait, parent_name
from .advance import USUAL_CAP, advance, buy, chance_at, is_waiting, target_of
from .bets import bet_odds
from .play import roll

ACTIONS = (
    Action("advance", advance, Gate.CARD),
    Action("buy", buy, Gate.CARD),
    Action("roll", roll, Gate.PLAY, Subject.OPTIONAL),
)


class BonusPoints(Game):
    def __init__(self, key: str, add_ons: Sequence[Rules] = ()) -> None:
        super().__init__(load_book(__name__, "common.toml", f"{key}.toml"), ACTIONS, add_ons)

    def cap(self, table: Table, who: Sheet, trait: Trait) -> int:
        rules = self.book.rules
        if trait.category == "willpower" and "willpower_from" in rules:
            return min(self._willpower(who), super().cap(table, who, trait))
        if trait.category == "epic" and "epic" in self.book.categories:
            attribute = who.traits.get(trait.key.removeprefix("epic"))
            return min(who.rating("Legend") - 1, attribute.rating if attribute else USUAL_CAP)
        if own := table.category(trait.category).cap:
            return own
        sources = (t.rating for t in who.traits.values() if t.category == rules.get("raises_caps"))
        return max([USUAL_CAP, *sources])

    def _willpower(self, who: Sheet) -> int:
        return sum(map(who.rating, self.book.rules.get("willpower_from", ())))

    def derived(self, before: Sheet, after: Sheet) -> list[Trait]:
        shift, willpower = self._willpower(after) - self._willpower(before), after.trait("Willpower")
        if not shift or willpower is None:
            return []
        cap = self.book.categories["willpower"].cap or 0
        lost = min(self._willpower(before), cap) - willpower.rating
        return [willpower.at(max(0, min(self._willpower(after), cap) - lost))]

    def check(self, table: Table, who: Sheet, trait: Trait) -> None:
        if trait.category != "specialty":
            return
        parent = lookup_trait(table, who, parent_name(trait.name) or "")
        if parent is None or table.category(parent.category).qualified != "specialty":
            raise Refusal(f"Name a specialty after what it narrows, like `Athletics ({trait.name})`.")
        kin = [t for t in who.traits.values() if fold(parent_name(t.name) or "") == parent.key]
        most = self.book.rules.get("specialties_per_ability")
        if most and sum(t.category == "specialty" for t in kin) > most:
            raise Refusal(f"{parent.name} can have {most} specialties at most. Choose another Ability.")

    def status(self, table: Table, who: Sheet) -> list[str]:
        return ["⏳ waits for the next session"] if is_waiting(table, who) else []

    def hint(self, table: Table, who: Sheet, trait: Trait, action: str, bet: int | None) -> str | None:
        if action == "buy":
            row = cost_row(table, trait, "price")
            if row is None:
                narrows = table.category(trait.category).qualified and trait.rating
                return f"for a specialty, type {trait.name} (its name)" if narrows else None
            return "give its price" if row == GIVEN else f"{price_of(who, trait, row, trait.rating + 1)} BP"
        if action not in ("advance", "odds"):
            return super().hint(table, who, trait, action, bet)
        if cost_row(table, trait, "roll") is None:
            return None
        if trait.rating >= self.cap(table, who, trait):
            return f"{trait.rating} · at its cap"
        target, held = target_of(table, who, trait), who.pool("bp")
        odds = percent(chance_at(table, held if bet is None else max(0, min(bet, held)), target.needed))
        return f"{trait.rating} → {target.new} · needs {target.needed} · {odds}"

    def odds(self, table: Table, who: Sheet, trait: str | None, bet: int | None) -> Odds:
        return bet_odds(table, who, trait, bet)
