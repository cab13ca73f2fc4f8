"""`/odds`: one trait's chances, or all that a character could raise."""

from contextlib import suppress

from ..basics.refusal import Refusal
from ..basics.words import Section, section, text
from ..dice.chance import Odds
from ..mechanics.advance import next_step, require_ready, step_words, trait_odds
from ..mechanics.earn import Chance
from ..mechanics.tick import can_use
from ..play.lookup import claim_trait, find_trait, known_names, lookup_trait
from ..play.table import Table
from ..state.sheet import Sheet
from .sheets import points


def prospects(table: Table, who: Sheet, bet: int | None = None) -> list[Section]:
    """By category. What is neither on the sheet nor in the game's usual lists is left to `/odds trait`."""
    usual = table.rules.form or table.trait_categories
    rows: dict[str, list[str]] = {}
    for trait in filter(None, (lookup_trait(table, who, name) for name in known_names(table, who))):
        if not (can_use(table, who, trait) or trait.category in usual):
            continue
        with suppress(Refusal):
            step = next_step(table, who, trait)
            line = f"{trait.name} · {step_words(table, who, trait, step, bet)}"
            with suppress(Refusal):
                require_ready(table, who, trait, step)
                line = f"▸ {line}"
            rows.setdefault(table.category(trait.category).label, []).append(line)
    return [section(label, lines) for label, lines in rows.items()]


def _earnings(table: Table, who: Sheet) -> list[Section]:
    rolled = (rule for rule in table.rules.earn.values() if rule.dice is not None)
    return [
        section(f"{rule.label} {name}".strip(), Chance(table, who, rule, level).odds_lines())
        for rule in rolled
        for name, level in list((rule.levels or {"": 0}).items())[:5]
    ]


def growth_odds(
    table: Table,
    who: Sheet,
    name: str | None,
    bet: int | None,
    category: str | None = None,
    favor: str | None = None,
    rating: int | None = None,
) -> Odds:
    if name:
        claimed = category or favor or not (table.rules.develop and lookup_trait(table, who, name))
        return trait_odds(
            table,
            who,
            claim_trait(table, who, name, category, favor) if claimed else find_trait(table, who, name),
            bet,
            rating,
        )
    sections = prospects(table, who, bet)
    lines = [
        points(table, who),
        "▸ can be asked for now. Name a `trait` for more."
        if sections
        else "Nothing here can be raised yet. `/rules show` says how traits grow.",
    ]
    return Odds(text(f"What {who.name} could raise", lines, [*sections, *_earnings(table, who)]), "", ())
