"""The whole state of one campaign, and the questions asked of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from ..basics.caching import cached_property
from ..basics.names import clean, did_you_mean, fold, loose, quote
from ..basics.refusal import Refusal
from ..basics.words import choices, listing
from ..dice.chance import Odds
from ..ruleset.book import Mark
from ..ruleset.format import Ruleset, label_for
from ..ruleset.sheet_format import Category, Option, Pool
from ..state import tallies
from ..state.keys import RULES, cost_key, option_key, read_key
from ..state.reads import note
from ..state.sheet import CAMPAIGN, Change, Sheet, Slot, Trait, apply
from .request import Action


class GameRules(Protocol):
    """What a table asks of its game. `engine.game.Game` answers, and says what each is for."""

    book: Ruleset
    actions: Mapping[str, Action]
    options: Mapping[str, Option]
    marks: Mapping[str, Mark]

    @property
    def rulebooks(self) -> Sequence[Any]: ...
    @property
    def document(self) -> dict[str, Any]: ...
    def under(self, adopted: str | None) -> "GameRules": ...
    def checked(self, text: str) -> str: ...
    def pool(self, key: str) -> Pool: ...
    def has_pool(self, key: str) -> bool: ...
    def award_command(self, pool: str) -> str: ...
    def show(self, table: "Table", trait: Trait) -> str: ...
    def cap(self, table: "Table", who: Sheet, trait: Trait) -> int: ...
    def unlearned(self, who: Sheet, trait: Trait) -> Trait: ...
    def derived(self, before: Sheet, after: Sheet) -> list[Trait]: ...
    def check(self, table: "Table", who: Sheet, trait: Trait) -> None: ...
    def badge(self, who: Sheet, trait: Trait) -> str: ...
    def campaign_status(self, table: "Table") -> list[str]: ...
    def hint(self, table: "Table", who: Sheet, trait: Trait, action: str, bet: int | None) -> str | None: ...
    def odds(self, table: "Table", who: Sheet, trait: str | None, bet: int | None) -> Odds: ...
    def offers(self, moment: str) -> Sequence[str | tuple[str, Mapping[str, Any]]]: ...
    def suggestions(self, command: str, option: str) -> Sequence[str]: ...
    def follow_up(self, draft: Any) -> None: ...


@dataclass(frozen=True)
class Table:
    game: GameRules
    sheets: Mapping[int, Sheet] = field(default_factory=dict)
    gms: frozenset[int] = frozenset()
    earned: Mapping[Slot, int] | None = field(default=None, compare=False)  # by pool, from the ledger

    def __post_init__(self) -> None:
        """The game is always the one that the campaign's own sheet says is in force."""
        object.__setattr__(self, "game", self.game.under(self.campaign.details.get(RULES)))

    @property
    def rules(self) -> Ruleset:
        return self.game.book

    def after(self, changes: Iterable[Change]) -> "Table":
        return replace(self, sheets=apply(self.sheets, changes))

    def sheet(self, owner: int) -> Sheet:
        return self.sheets.get(owner) or Sheet(owner)

    @cached_property
    def campaign(self) -> Sheet:
        return self.sheet(CAMPAIGN)

    def holder(self, who: Sheet, pool: str) -> Sheet:
        """The sheet that keeps this character's points in that pool."""
        return self.campaign if self.game.pool(pool).shared else who

    @property
    def session(self) -> int:
        return int(self.campaign.details.get("session", 1))

    @property
    def session_ended(self) -> bool:
        return "ended" in self.campaign.details

    def require_session(self, number: int) -> None:
        if not 1 <= number <= self.session:
            raise Refusal(f"There is no session {number}. Give one from 1 to {self.session}.")

    def used(self, who: Sheet, mark: str, session: int = 0) -> int:
        """How much `Draft.use` has counted under this mark in that session, or else in this one."""
        return tallies.used(who, mark, session or self.session)

    def option(self, key: str) -> str:
        return str(self.campaign.detail(option_key(key), self.game.options[key].default))

    @cached_property
    def characters(self) -> list[Sheet]:
        """In order of creation, retired ones included."""
        return [sheet for _, sheet in sorted(self.sheets.items()) if sheet.name]

    @cached_property
    def _active(self) -> Mapping[int, Sheet]:
        playing = (who for who in reversed(self.characters) if not who.retired)
        return {who.player: who for who in sorted(playing, key=lambda who: who.details.get("chosen", 0))}

    def active(self, player: int) -> Sheet | None:
        """The character that this player chose last."""
        return self._active.get(player)

    def is_member(self, who: Sheet) -> bool:
        """In the party, even if away: as a GM has said, or else as a player's active character."""
        usual = who.player not in self.gms and getattr(self.active(who.player), "owner", None) == who.owner
        return not who.retired and bool(who.details.get("party", usual))

    def is_npc(self, who: Sheet) -> bool:
        return (who.player in self.gms or not who.player) and not who.details.get("party")

    @cached_property
    def party(self) -> list[Sheet]:
        return [who for who in self.characters if self.is_member(who) and not who.away]

    @cached_property
    def left_out(self) -> list[Sheet]:
        """The players' characters that a party action passes by."""
        present = {who.owner for who in self.party}
        return [c for c in self.characters if not (c.owner in present or c.retired or self.is_npc(c))]

    def numbered(self, owner: int) -> Sheet:
        who = self.sheet(owner)
        if not who.name:
            raise Refusal("That character no longer exists. `/party` lists those who do.")
        return who

    def named(self, name: str) -> Sheet | None:
        key = fold(name)
        return next((c for c in self.characters if fold(c.name) == key), None)

    def lookup(self, name: str) -> Sheet | None:
        """The character with this name, or the only one with it as a word of their name."""
        if exact := self.named(name):
            return exact
        found = [c for c in self.characters if loose(c.name) == loose(name)] or [
            c for c in self.characters if loose(name) in map(loose, c.name.split())
        ]
        if len(found) > 1:
            names = listing((c.name for c in found[:10]), "or")
            raise Refusal(f"{quote(name)} could be {names}. Type the whole name.")
        return found[0] if found else None

    def character(self, name: str) -> Sheet:
        if found := self.lookup(name):
            return found
        near = did_you_mean(name, (c.name for c in self.characters))
        way_out = near or " `/party` lists the characters, and `/character create` adds one."
        raise Refusal(f"No character here is called {quote(name)}.{way_out}")

    @cached_property
    def taught(self) -> Mapping[str, Trait]:
        """Traits that the game doesn't list and that some player's sheet holds, by loose name."""
        listed, traits = self.rules.listed, dict[str, Trait]()
        for who in (who for who in reversed(self.characters) if not self.is_npc(who)):
            traits.update(who.traits)
        return {loose(key): trait for key, trait in traits.items() if key not in listed}

    @cached_property
    def house_rules(self) -> Mapping[tuple[str, str, str], str]:
        """Formulas by category, kind of cost and favor."""
        rows = ((read_key(key).cost_row, value) for key, value in self.campaign.details.items())
        return {row: value for row, value in rows if row}

    @cached_property
    def categories(self) -> Mapping[str, Category]:
        """The ruleset's categories with the house rules laid over them, then the campaign's own."""
        merged = dict(self.rules.categories)
        for (key, kind, favor), formula in sorted(self.house_rules.items()):
            old = merged.get(key) or _own_category(key)
            costs = {**old.costs, kind: {**old.costs.get(kind, {}), favor: formula}}
            merged[key] = old.model_copy(update={"costs": costs})
        return merged

    def category(self, key: str) -> Category:
        note(CAMPAIGN, "detail", RULES)
        if key not in self.rules.categories:  # it is there only by its house rules
            for row in self.house_rules:
                if row[0] == key:
                    note(CAMPAIGN, "detail", cost_key(*row))
        return self.categories.get(key) or _own_category(key)

    def lookup_category(self, typed: str, aliases: bool = True) -> Category | None:
        wanted, every = loose(typed), self.categories.values()

        def among(words: Iterable[str]) -> bool:
            return any(wanted in (loose(word), loose(word) + "s") for word in words)

        found = self.categories.get(typed) or next((c for c in every if among((c.key, c.label))), None)
        return found or next((c for c in every if aliases and among(c.aliases)), None)

    def trait_category(self, typed: str) -> Category:
        found = self.lookup_category(typed)
        if found is None or not found.on_sheet:
            raise Refusal(f"{quote(typed)} is not a category here. {self.category_advice}")
        return found

    @property
    def trait_categories(self) -> list[str]:
        return [key for key, category in self.categories.items() if category.on_sheet]

    @property
    def open_categories(self) -> list[str]:
        """Those that a new trait can join without displacing another, likeliest first."""
        every = (self.categories[key] for key in self.trait_categories)
        free = [c for c in every if not (c.single or c.starts_with or c.most)]
        return [c.key for c in sorted(free, key=lambda c: (f"{c.key}:" not in self.rules.example, c.once))]

    @property
    def category_advice(self) -> str:
        if keys := self.trait_categories:
            return f"Use {choices(keys[:30])}."
        return "This game has none yet: a GM adds one with `/campaign cost`."


def category_key(typed: str) -> str:
    return "-".join(clean(typed).casefold().replace("_", " ").split())


def _own_category(key: str) -> Category:
    return Category.model_construct(key=key, label=label_for(key))
