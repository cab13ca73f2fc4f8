"""What the names in a formula stand for, for one character."""

from collections.abc import Sequence

from ..basics import limits
from ..basics.names import loose, parent_name
from ..ruleset.fields import LATER_WORDS, SUBJECT
from ..ruleset.formula import Node, number, parse
from ..ruleset.formula_checks import option_tree
from ..ruleset.working import filled_in
from ..state.reads import note_all, recording, unrecorded
from ..state.sheet import Sheet, Trait
from .choosing import Offer, prompt_of
from .counts import stored_count
from .earnings import earned
from .groups import favor_of, members_of, rating_of, subject_of, taken_for
from .personal import own_numbers
from .table import Table

_RATING_WORDS = ("new", "current", "rating")


class Scope:
    """`words` are the formula's own, such as `stake`.

    A trait brings `new`, `current`, `rating`, `skill`, `favored`, `subject`, its numbers and its counters.
    """

    def __init__(self, table: Table, who: Sheet, trait: Trait | None = None, /, **words: int | str) -> None:
        self.table = table
        self.who = who
        self.trait = trait
        self.words = words
        if trait:
            self.words = {"new": trait.rating + 1, "current": trait.rating, "rating": trait.rating, **words}
        self._values: dict[str, Node] = {}

    def about(self, trait: Trait | None, /, **words: int | str) -> "Scope":
        """The same character's scope for another trait, or for none. No value is worked out twice."""
        other = Scope(self.table, self.who, trait, **words)
        other._values = self._values
        return other

    def dice(self, formula: str | int) -> Node:
        """The formula with only its dice left to roll."""
        return number(formula) if isinstance(formula, int) else filled_in(parse(formula).tree, self)

    def value(self, formula: str | int) -> int:
        return formula if isinstance(formula, int) else self.dice(formula).number

    def node(self, name: str) -> Node:
        rules = self.table.rules
        who = self.who
        if name not in LATER_WORDS and (word := self.words.get(name)) is not None:
            return number(word if isinstance(word, int) else 0)
        if self.trait and name == "skill":
            return number(who.rating(parent_name(self.trait.name) or self.trait.name))
        if self.trait and (own := self._number(self.trait, name)) is not None:
            return number(own)
        match rules.meanings.get(name):
            case "value", key:
                return self._once(f"value {key}", rules.values[key].formula)
            case "pool", key:
                return number(self.table.holder(who, key).pool(key))
            case "trait", key:
                return number(rating_of(self.table, who, key))
            case "option", key:
                return filled_in(option_tree(self.table.option(key)) or number(0), self)
            case "counter", key:
                return number(self.count(key))
            case "category" | "set", key:
                return number(max((trait.rating for trait in members_of(self.table, who, key)), default=0))
        return number(self._later_word(name))

    def _once(self, key: str, formula: str | int) -> Node:
        """For a formula that is about no trait."""
        if key not in self._values:
            self._values[key] = self.about(None).dice(formula)
        return self._values[key]

    def _later_word(self, name: str) -> int:
        """0 for any other name, such as a number that only other traits have."""
        table = self.table
        if self.trait and name == "favored":
            return int(favor_of(table, self.who, self.trait) == "favored")
        if self.trait and name == SUBJECT and (subject := subject_of(table, self.who, self.trait)):
            return table.keeper(self.who, subject).rating(subject.name)
        return int(self.words.get(name, 0))

    def _number(self, trait: Trait, name: str) -> int | None:
        for key, formula in reversed(self.table.rules.numbers_of(trait).items()):
            if loose(key) == name:
                own = own_numbers(self.who, trait)
                return own[key] if key in own else self._once(f"number {formula}", formula).number
        return None

    @property
    def _session(self) -> int:
        return self.table.asking.session if self.table.asking else self.table.session_of(self.who)

    def period(self, counter: str, session: int = 0) -> int:
        """The value of a counter's `per`, which its count is stored with."""
        scope = self.about(None, rating=self.words.get("current", 0), session=session or self._session)
        return max(-limits.POOL, min(scope.value(self.table.rules.counters[counter].per), limits.POOL))

    def count(self, counter: str) -> int:
        if self.trait is None:
            return 0
        keeper = self.table.keeper(self.who, self.trait)
        periods = {self.period(counter, each) for each in self.table.counted_with(self.who, self._session)}
        return sum(stored_count(keeper, counter, self.trait, period) for period in periods)

    def _chosen_word(self, key: str) -> str:
        """One answer serves a character's whole card. A report looks ahead with the first."""
        choice = self.table.rules.choices[key]
        if self.table.asking is None:
            return choice.words[0]
        offers = [Offer(word, word) for word in choice.words]
        return self.table.asking.choose(self.who, key, prompt_of(self.table.rules, key), offers)

    def is_word(self, name: str, word: str) -> bool:
        rules = self.table.rules
        if isinstance(self.words.get(name), str):
            return self.words[name] == word
        if name in rules.option_keys and name not in self.words:
            return self.table.option(rules.option_keys[name]) == word
        kind, key = rules.meanings.get(name, ("", ""))
        if kind == "choice":
            return self._chosen_word(key) == word
        return loose(word) in rules.level_numbers and self.node(name).number == self.level(name, word)

    def level(self, name: str, word: str) -> int:
        """The rating that a word stands for, by the levels of what it is compared with if that has any."""
        rules = self.table.rules
        levels = rules.levels_of(name)
        if self.trait and name in _RATING_WORDS:
            levels = self.table.category(self.trait.category).levels
        places = {loose(level): place for place, level in enumerate(levels, 1)}
        return places.get(loose(word)) or rules.level_numbers[loose(word)]

    def listed(self, name: str) -> Sequence[int]:
        kind, key = self.table.rules.meanings.get(name, ("", ""))
        return self.table.rules.lists[key] if kind == "list" and name not in self.words else ()

    def called(self, function: Node) -> int:
        """A function that takes a name."""
        table = self.table
        rules = table.rules
        name = function.parts[0].word
        match function.op:
            case "in":
                return int(self.trait is not None and rules.is_in(self.trait, [rules.group_keys[name]]))
            case "taken_for":
                return taken_for(table, self.who, rules.spellings[name], self.trait) if self.trait else 0
            case "earned":
                pool = next(key for key in rules.pools if loose(key) == name)
                holder = table.holder(self.who, pool)
                return max(holder.pool(pool), earned(table, holder, pool))
            case "step":
                return step_of(table, self.who, next(key for key in rules.tracks if loose(key) == name))
        return self._remembered(function) if function.parts[1:] else self._over_a_group(function)

    def _remembered(self, function: Node) -> int:
        """A cap or a choice may ask the same of every trait on a sheet, and get the same answer each time."""
        new = self.words.get("new") if any(node.word == "new" for node in function.walk()) else None
        who, was_new, value, reads = self.table.tallied.get(function, (None, None, 0, {}))
        if who is not self.who or was_new != new:
            reads = {}
            with recording(reads):
                value = self._over_a_group(function)
            self.table.tallied[function] = (self.who, new, value, reads)
        note_all(reads)
        return int(value)

    def _over_a_group(self, function: Node) -> int:
        members = members_of(self.table, self.who, self.table.rules.group_keys[function.parts[0].word])
        ratings = [trait.rating for trait in members]
        match function.op, function.parts[1:]:
            case "count", (test,):
                step = {"new": self.words["new"]} if "new" in self.words else {}
                return sum(bool(filled_in(test, self.about(trait, **step)).number) for trait in members)
            case "count", _:
                return sum(rating > 0 for rating in ratings)
            case "total", (own,):
                return sum(trait.rating * (self._number(trait, own.word) or 0) for trait in members)
            case "total", _:
                return sum(ratings)
            case "highest", (own,):
                return max(
                    (self._number(trait, own.word) or 0 for trait in members if trait.rating), default=0
                )
            case "highest", _:
                return max(ratings, default=0)
        return min(ratings, default=0)


def step_of(table: Table, who: Sheet, key: str) -> int:
    """The step that a track has reached: the last one paid for, or else one for each threshold passed."""
    track = table.rules.tracks[key]
    if track.paid:
        return max(track.start, min(track.most, int(table.holder(who, track.of).mark(key, track.start))))
    watched = table.rules.receiver(track.of)
    if track.category:
        value = max((trait.rating for trait in members_of(table, who, track.category)), default=0)
    elif isinstance(watched, Trait):
        value = rating_of(table, who, watched.key)
    else:
        value = table.holder(who, watched).pool(watched)
    return track.start + sum(value >= threshold for threshold in track.at)


def spendable_pools(table: Table) -> list[str]:
    return [key for key, pool in table.rules.pools.items() if pool.spendable]


def awarded_pools(table: Table) -> list[str]:
    scope = Scope(table, table.campaign)
    with unrecorded():
        return [key for key, pool in table.rules.pools.items() if pool.awarded and scope.value(pool.when)]
