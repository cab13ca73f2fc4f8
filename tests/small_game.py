"""Lanterns: the whole game that docs/adding-a-game.md walks through."""

from fractions import Fraction

from hearthkeeper.engine import (
    Action,
    ActionContext,
    Draft,
    Game,
    Gate,
    Privacy,
    Terms,
    msg,
    parse_book,
    percent,
    plural,
    text,
)
from hearthkeeper.engine.costs import cost_row, step_cost
from hearthkeeper.engine.draft import require_points
from hearthkeeper.engine.traits import claim_trait, growth_title, next_rating

BOOK = """
key = "lanterns"
name = "Lanterns"
credit = "Made for this project's tests."
summary = "Here a GM gives `/award oil`, and `/advance` burns it."
example = "Courage 2"
cost_kinds = { roll = "lowest face that succeeds" }
pools.oil = { label = "Oil", awarded = true }

[categories.flame]
label = "Flames"
names = ["Courage", "Wonder"]
cap = 4
costs.roll = { normal = "new+1" }
"""


def advance(context: ActionContext, trait: str) -> Terms:
    table = context.table
    who = context.who
    flame = claim_trait(table, who, trait, None)
    new = next_rating(table, who, flame, None)
    needed = step_cost(who, flame, cost_row(table, flame, "roll"), new)
    require_points(table, who, "oil", 1)

    def settle(draft: Draft) -> str:
        face = draft.roll(6)
        draft.say(msg("🎲 {face}", face=face), draft.add(who, "oil", -1))
        if face < needed:
            return msg("{who}'s lantern gutters", who=who.name)
        draft.say(draft.grow(who, flame, new))
        return msg("{who}'s lantern flares", who=who.name)

    faces = min(6, max(0, 7 - needed))
    lines = [
        msg("Burns 1 Oil · d6, needs {needed} · {odds}", needed=needed, odds=percent(Fraction(faces, 6))),
        plural("{count} face succeeds.", "{count} faces succeed.", faces),
    ]
    words = text(growth_title(table, who, flame, new), lines)
    return Terms(context, words, settle, about=[who.slot("trait", flame.name)])


LANTERNS = Game(parse_book(BOOK), [Action("advance", advance, Gate.CARD, privacy=Privacy.TABLE)])
