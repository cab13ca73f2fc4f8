"""A game's rules as this campaign plays them."""

from dataclasses import dataclass

from ..basics.words import Section, Text, capital, section, text
from ..play.table import Table
from ..ruleset.fields import GIVEN
from ..ruleset.format import Ruleset
from .mechanics import how_it_grows, sheet_lines


@dataclass(frozen=True, slots=True)
class CostRow:
    category: str
    costs: dict[str, str]  # by kind, in words
    note: str


def cost_rows(table: Table) -> list[CostRow]:
    def cell(category: str, kind: str, favor: str, formula: str) -> str:
        shown = "the player gives it" if formula == GIVEN else f"`{formula}`"
        house = " (house rule)" if (category, kind, favor) in table.house_rules else ""
        return f"{'' if favor == 'normal' else favor + ' '}{shown}{house}"

    return [
        CostRow(
            key,
            {
                kind: ", ".join(cell(key, kind, *row) for row in rows.items())
                for kind, rows in c.costs.items()
            },
            c.note or c.cap_note,
        )
        for key, c in table.categories.items()
    ]


def costs_text(table: Table) -> Text:
    book = table.rules
    rows = cost_rows(table)
    return text(
        f"Costs in {book.name}",
        [
            "`new` is the rating after the step, and `current` the rating before.",
            "A GM changes a row with `/campaign cost`.",
        ],
        (
            section(
                capital(label),
                (f"{row.category}: {row.costs[kind]}" for row in rows if kind in row.costs),
            )
            for kind, label in book.kinds.items()
        ),
    )


def options_section(table: Table, changed_only: bool = False) -> Section:
    def line(key: str) -> str:
        rule = table.game.options[key]
        value = table.option(key)
        return f"`{key}`: {value}" + (f" (changed from {rule.default})" if value != rule.default else "")

    options = table.game.options.items()
    return section(
        "Options", (line(k) for k, rule in options if not changed_only or table.option(k) != rule.default)
    )


def house_rules_section(table: Table) -> Section:
    def line(category: str, kind: str, favor: str) -> str:
        listed = table.game.book.categories.get(category)
        rows = listed.costs.get(kind, {}) if listed else {}
        book = rows.get(favor) or rows.get("normal")
        was = f"the book has `{book}`" if book else "not in the book"
        row = category if favor == "normal" else f"{category}, {favor}"
        return (
            f"{row}: `{table.house_rules[category, kind, favor]}` {table.rules.kinds.get(kind, kind)} ({was})"
        )

    return section("House rules", (line(*row) for row in sorted(table.house_rules)))


def rules_text(table: Table) -> Text:
    """The rules in force, in plain words, made from the ruleset."""
    rules = table.rules
    return text(
        f"The rules of {rules.name}",
        (f"• {line}" for line in how_it_grows(rules) or rules.help),
        [
            section("On the sheet", (f"• {line}" for line in sheet_lines(table))),
            *costs_text(table).sections,
            options_section(table),
            house_rules_section(table),
            section("Credit", [rules.credit]),
        ],
    )


def help_text(book: Ruleset, table: Table | None = None) -> Text:
    """How a game is played; with a table, also how that campaign has set it."""
    sections = [options_section(table, changed_only=True), house_rules_section(table)] if table else []
    return text(
        book.name,
        (f"• {line}" for line in book.help or how_it_grows(book)),
        [*sections, section("Credit", [book.credit])],
    )
