"""What the names in a formula stand for, for one character."""

from ..basics.names import loose
from ..ruleset.formula import Node, number, parse
from ..ruleset.formula_checks import option_tree
from ..ruleset.working import filled_in
from ..state.reads import unrecorded
from ..state.sheet import Sheet, Trait
from .personal import own_numbers
from .table import Table


def parent_name(name: str) -> str | None:
    """`Brawl` for `Brawl (Grappling)`."""
    parent, bracket, rest = name.partition("(")
    return parent.strip() if bracket and parent.strip() and rest.endswith(")") else None


class Scope:
    """`words` are the formula's own, such as `stake`.

    A trait brings `new`, `current`, `rating` and `skill`.
    """

    def __init__(self, table: Table, who: Sheet, trait: Trait | None = None, /, **words: int | str) -> None:
        self.table = table
        self.who = who
        self.trait = trait
        self.words = words
        if trait:
            self.words = {"new": trait.rating + 1, "current": trait.rating, "rating": trait.rating, **words}
        self._values: dict[str, Node] = {}

    def dice(self, formula: str | int) -> Node:
        """The formula with only its dice left to roll."""
        return number(formula) if isinstance(formula, int) else filled_in(parse(formula).tree, self)

    def value(self, formula: str | int) -> int:
        return formula if isinstance(formula, int) else self.dice(formula).number

    def node(self, name: str) -> Node:
        rules = self.table.rules
        who = self.who
        if (word := self.words.get(name)) is not None:
            return number(word if isinstance(word, int) else 0)
        if self.trait and name == "skill":
            return number(who.rating(parent_name(self.trait.name) or self.trait.name))
        if self.trait and (own := self._number(self.trait, name)) is not None:
            return number(own)
        match rules.meanings.get(name):
            case "value", key:
                if key not in self._values:
                    plain = Scope(self.table, who)
                    plain._values = self._values
                    self._values[key] = plain.dice(rules.values[key].formula)
                return self._values[key]
            case "pool", key:
                return number(self.table.holder(who, key).pool(key))
            case "trait", key:
                return number(who.rating(key))
            case "option", key:
                return filled_in(option_tree(self.table.option(key)) or number(0), self)
        return number(max(self.ratings(name), default=0))

    def word(self, name: str) -> str:
        key = self.table.rules.option_keys.get(name)
        return str(self.words[name]) if name in self.words else self.table.option(key) if key else ""

    def ratings(self, category: str) -> list[int]:
        key = self.table.rules.category_keys.get(category)
        return [self.who.rating(name) for name, trait in self.who.traits.items() if trait.category == key]

    def numbers(self, category: str, name: str) -> list[int]:
        """In the order of `ratings`."""
        key = self.table.rules.category_keys.get(category)
        return [self._number(trait, name) or 0 for trait in self.who.traits.values() if trait.category == key]

    def _number(self, trait: Trait, name: str) -> int | None:
        for key, value in reversed(self.table.rules.numbers_of(trait).items()):
            if loose(key) == name:
                return own_numbers(self.who, trait).get(key, value)
        return None


def awarded_pools(table: Table) -> list[str]:
    scope = Scope(table, table.campaign)
    with unrecorded():
        return [key for key, pool in table.rules.pools.items() if pool.awarded and scope.value(pool.when)]
