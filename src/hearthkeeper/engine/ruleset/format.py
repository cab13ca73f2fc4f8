"""A whole ruleset: the top of the file, and what is worked out from it once."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from ..basics.names import fold, loose
from ..state.sheet import Trait
from .fields import CategoryName, KeyName, Label, Name, Part, Prose, TraitAmount, TraitName, Worded, listed
from .formula import parse
from .growth_format import (
    Convert,
    Develop,
    Earn,
    Lesson,
    Phase,
    PlayRoll,
    PoolRules,
    Spend,
    Stake,
    Ticks,
    Track,
)
from .sheet_format import Category, Option, Pool, Style, TraitRule, Value

Meaning = tuple[Literal["value", "option", "pool", "trait", "category"], str]
_NO_RULE = TraitRule.model_construct()


def label_for(key: str) -> str:
    return key.upper() if len(key) <= 2 else key.replace("-", " ").replace("_", " ").title()


class Ruleset(Worded):
    """A game, as one TOML file."""

    name: Name = ""
    """The game's name. Every file needs one."""
    extends: KeyName = ""
    """A built-in game to start from. Tables merge key by key, and `false` in place of one takes it out."""
    credit: Prose = ""
    """Who made the game."""
    summary: Prose = ""
    """The commands to use here, for someone who typed another game's."""
    first_step: Prose = ""
    """Advice shown under a new sheet."""
    help: Annotated[tuple[Prose, ...], listed(12)] = ()
    """The lines of `/help`. If left out, they are made from the rules."""
    example: Prose = ""
    """A list of traits, as a player would type it."""
    style: Style = "number"
    """How ratings are drawn."""
    cap: TraitAmount | None = None
    """The cap of any category without its own."""
    favors: Annotated[tuple[KeyName, ...], listed(10)] = ("normal",)
    """The kinds of favor that costs may tell apart. A star on a sheet means `favored`."""
    form: Annotated[tuple[CategoryName, ...], listed(20)] = ()
    """The categories that the sheet form lists. If left out, the first three."""
    aliases: Annotated[dict[Name, TraitName], listed(200)] = {}
    """Other names for traits."""
    cost_kinds: Annotated[dict[KeyName, Label], listed(10)] = {}
    """What each kind of cost counts, in words."""
    pools: Annotated[dict[KeyName, Pool], listed(30)] = {}
    categories: Annotated[dict[KeyName, Category], listed(250)] = {}
    traits: Annotated[dict[TraitName, TraitRule], listed(200)] = {}
    options: Annotated[dict[KeyName, Option], listed(20)] = {}
    values: Annotated[dict[KeyName, Value], listed(30)] = {}
    dice: PoolRules | None = None
    roll: PlayRoll = Field(default_factory=PlayRoll)
    spend: Annotated[dict[KeyName, Spend], listed(10)] = {}
    stake: Stake | None = None
    ticks: Ticks = Field(default_factory=Ticks)
    develop: Develop | None = None
    train: Lesson | None = None
    research: Lesson | None = None
    phases: Annotated[dict[KeyName, Phase], listed(25)] = {}
    earn: Annotated[dict[KeyName, Earn], listed(25)] = {}
    convert: Annotated[dict[KeyName, Convert], listed(10)] = {}
    tracks: Annotated[dict[KeyName, Track], listed(20)] = {}

    key: Annotated[str, Field(exclude=True)] = ""

    @field_validator("pools", "categories", "phases", "earn", "tracks")
    @classmethod
    def _labelled(cls, tables: dict[str, Any]) -> dict[str, Any]:
        def named(key: str, table: Part) -> Part:
            own = {"key": key} if isinstance(table, Category) else {}
            return table.model_copy(update={"label": vars(table)["label"] or label_for(key), **own})

        return {key: named(key, table) for key, table in tables.items()}

    @field_validator("favors")
    @classmethod
    def _with_normal(cls, favors: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(("normal", *favors)))

    @property
    def has_checks_or_lessons(self) -> bool:
        return bool(self.develop or self.train or self.research)

    @cached_property
    def listed(self) -> Mapping[str, Trait]:
        """Every trait known by name, at its category's starting rating, by key."""
        return {fold(n): Trait(n, c.key, c.start) for c in self.categories.values() for n in c.all_names}

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """From any loose spelling or alias of a listed trait to its key."""
        own = {loose(key): key for key in self.listed}
        return {**{loose(a): own[loose(n)] for a, n in self.aliases.items() if loose(n) in own}, **own}

    def listed_trait(self, name: str) -> Trait | None:
        return self.listed.get(fold(name)) or self.listed.get(self.spellings.get(loose(name), ""))

    @cached_property
    def new_sheet(self) -> Mapping[str, Trait]:
        keys = [fold(name) for c in self.categories.values() for name in c.names[: c.starts_with]]
        return {key: self.listed[key] for key in keys}

    @cached_property
    def bases(self) -> Mapping[str, str]:
        rows = (row for category in self.categories.values() for row in category.bases.items())
        return {fold(name): formula for formula, names in rows for name in names}

    @cached_property
    def trait_rules(self) -> Mapping[str, TraitRule]:
        return {self.spellings.get(loose(name), fold(name)): rule for name, rule in self.traits.items()}

    def rule_of(self, trait: Trait) -> TraitRule:
        return self.trait_rules.get(trait.key, _NO_RULE)

    def numbers_of(self, trait: Trait) -> dict[str, int]:
        """Its category's `numbers`, with the trait's own laid over them."""
        category = self.categories.get(trait.category)
        return {**(category.numbers if category else {}), **self.rule_of(trait).numbers}

    def names_behind(self, formula: str | int | None) -> set[str]:
        """The names in a formula, and in every value that it names."""
        found: set[str] = set()
        waiting = [formula or 0]
        while waiting:
            for name in parse(waiting.pop()).names - found:
                found.add(name)
                kind, key = self.meanings.get(name, ("", ""))
                if kind == "value":
                    waiting.append(self.values[key].formula)
        return found

    @cached_property
    def _behind_caps(self) -> frozenset[str]:
        parts: list[Category | TraitRule] = [*self.categories.values(), *self.traits.values()]
        names = {name for cap in (self.cap, *(part.cap for part in parts)) for name in self.names_behind(cap)}
        return frozenset([*names, *(self.spellings[name] for name in names if name in self.spellings)])

    def sets_a_cap(self, trait: Trait) -> bool:
        """Whether any cap may rest on this trait."""
        return not self._behind_caps.isdisjoint((trait.key, loose(trait.category), "skill"))

    @cached_property
    def worked_out_starts(self) -> tuple[str, ...]:
        """The keys of the traits whose start rests on something else."""
        return tuple(key for key, rule in self.trait_rules.items() if self.names_behind(rule.start))

    @cached_property
    def meanings(self) -> Mapping[str, Meaning]:
        """What each name in a formula stands for. Of two alike, the later here wins."""
        return {
            **{loose(key): ("category", key) for key in self.categories},
            **{loose(key): ("option", key) for key in self.options},
            **{name: ("trait", key) for name, key in self.spellings.items()},
            **{loose(key): ("pool", key) for key in self.pools},
            **{loose(key): ("value", key) for key in self.values},
        }

    @cached_property
    def option_keys(self) -> Mapping[str, str]:
        return {loose(key): key for key in self.options}

    @cached_property
    def category_keys(self) -> Mapping[str, str]:
        return {loose(key): key for key in self.categories}

    def receiver(self, name: str) -> str | Trait:
        """The pool's key, or the trait, that a name in `gives` or `of` stands for."""
        return name if name in self.pools else self.listed_trait(name) or name

    @cached_property
    def main_pool(self) -> str:
        own = sorted(
            (key for key, p in self.pools.items() if not p.tied), key=lambda k: not self.pools[k].awarded
        )
        return own[0] if own else ""

    @cached_property
    def spends(self) -> Mapping[str, Spend]:
        """By kind of cost. A game with points can always price a trait, with or without a `[spend]` table."""
        spends = dict(self.spend) or ({"price": Spend()} if self.main_pool else {})
        if self.main_pool and any("price" in category.costs for category in self.categories.values()):
            spends.setdefault("price", Spend())
        return {
            kind: s if s.pools else s.model_copy(update={"pools": (self.main_pool,)})
            for kind, s in spends.items()
        }

    @cached_property
    def kinds(self) -> Mapping[str, str]:
        """Each kind of cost, and what it counts."""
        checks = any(check and check.die for check in (self.develop, self.train, self.research))
        rolled = "successes needed" if self.stake else "total that a check must beat" if checks else ""
        prices = {
            kind: self.pools[spend.pools[-1]].label if spend.pools[-1] in self.pools else kind
            for kind, spend in self.spends.items()
        }
        return {**({"roll": rolled} if rolled else {}), **prices, **self.cost_kinds}
