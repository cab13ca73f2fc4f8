"""Adopting a ruleset, and writing out the one in force.

Nothing on a sheet is ever dropped by a change of rules.
"""

import copy
from collections.abc import Sequence
from dataclasses import replace

from ..basics import limits
from ..basics.messages import msg
from ..basics.refusal import Refusal
from ..basics.words import some
from ..play.describe import amount_of, describe, option_moves, rated, with_rating
from ..play.draft import Draft
from ..play.table import Table
from ..play.terms import ActionContext, Terms
from ..play.traits import starting_traits
from ..ruleset.document import Document, merged, write_document
from ..ruleset.fields import NONE
from ..ruleset.format import Ruleset
from ..state.keys import RULES, cost_key
from ..state.reads import unrecorded
from ..state.sheet import Change, Sheet, overlay
from .house_rules import checked_row
from .options import checked_value


def rules_file(table: Table) -> str:
    """The rules in force as one file, with the campaign's options and house rules written in."""
    document: Document = copy.deepcopy(table.game.document)
    if not document:
        raise Refusal(
            f"{table.rules.name} is written in Python, so it has no file. `/rules show` lists its costs."
        )
    for category, kind, _ in table.house_rules:
        costs = {"categories": {category: {"costs": {kind: dict(table.categories[category].costs[kind])}}}}
        document = merged(document, costs)
    for key in table.rules.options:
        document["options"][key]["default"] = table.option(key)
    return "# Edit this in any text editor, and send it back with /rules import.\n" + write_document(document)


def _listed_cost(rules: Ruleset, category: str, kind: str, favor: str) -> str | None:
    return rules.categories[category].costs.get(kind, {}).get(favor) if category in rules.categories else None


def _house_rule_stays(old: Ruleset, new: Ruleset, row: tuple[str, str, str], formula: str) -> bool:
    """A house rule stays unless the file speaks to that very cost, or has no place for it."""
    category, kind, favor = row
    if _listed_cost(old, *row) != _listed_cost(new, *row) or kind not in new.kinds or favor not in new.favors:
        return False
    try:
        return (category in new.categories or category not in old.categories) and checked_row(
            new, category, kind, formula
        ) == formula
    except Refusal:
        return False


def _settle_house_rules(draft: Draft, new: Table) -> None:
    old = draft.table
    campaign = draft.table.campaign
    kept = {
        row
        for row, formula in old.house_rules.items()
        if _house_rule_stays(old.rules, new.rules, row, formula)
    }
    for row, formula in old.house_rules.items():
        category, kind, _ = row
        if row not in kept or not (
            (category, kind, "normal") in kept or _listed_cost(new.rules, category, kind, "normal")
        ):
            draft.detail(campaign, cost_key(*row), None)
            if _listed_cost(new.rules, *row) != formula:
                draft.say(
                    msg(
                        "The house rule `{formula}` for {category} gives way to the file.",
                        formula=formula,
                        category=category,
                    )
                )
    for key, value in campaign.every("detail", "option").items():
        rule = new.game.options.get(key.name)
        try:
            stands = (
                rule
                and rule.default == old.game.options[key.name].default
                and checked_value(key.name, rule, value) == value
            )
        except Refusal:
            stands = False
        if not stands:
            draft.detail(campaign, key, None)
            if not (rule and rule.default == value):
                draft.say(option_moves(key.name, value, rule.default if rule else msg("no longer an option")))


def _say_costs(draft: Draft, new: Table) -> None:
    def rows(table: Table) -> dict[tuple[str, str, str], str]:
        return {
            (c.key, kind, favor): row
            for c in table.categories.values()
            for kind, by in c.costs.items()
            for favor, row in by.items()
        }

    before = rows(draft.table)
    after = rows(new)
    changed = []
    for key in {**after, **before}:
        if before.get(key) == after.get(key):
            continue
        category, kind, favor = key
        if favor != "normal":
            category = msg("{category} ({favor})", category=category, favor=favor)
        changed.append(
            msg(
                "{category} {kind} `{before}` → `{after}`",
                category=category,
                kind=kind,
                before=before.get(key, NONE),
                after=after.get(key, NONE),
            )
        )
    draft.say(msg("Costs: {costs}.", costs=some(changed, 12)) if changed else msg("No cost changes."))


def _fit_sheet(draft: Draft, new: Table, who: Sheet) -> None:
    rules = new.rules
    moved = {}
    for key, trait in who.traits.items():
        listed = rules.listed.get(key)
        was_listed = draft.table.rules.listed.get(key)
        by_hand = was_listed and listed and was_listed.category == listed.category
        if listed and listed.category != trait.category and not by_hand:
            moved[key] = replace(trait, category=listed.category)
    held = {trait.category for trait in {**who.traits, **moved}.values()}
    absent = {
        k: t
        for k, t in rules.new_sheet.items()
        if k not in who.traits and not (t.category in held and rules.categories[t.category].single)
    }
    if len(who.traits) + len(absent) > limits.TRAITS:
        raise Refusal(
            f"{who.name}'s sheet has no room for the traits that these rules start with. Remove some first."
        )
    after = starting_traits(
        new, replace(who, traits={**who.traits, **moved, **absent}), frozenset(who.traits)
    )
    draft.set_all(who.owner, [(who.slot("trait", key), after.traits[key]) for key in (*moved, *absent)])
    without_a_place = [
        rated(draft.table, t) for t in after.traits.values() if t.category not in new.trait_categories
    ]
    without_a_place += [
        amount_of(draft.table, who, key, n) for key, n in who.pools.items() if not new.game.has_pool(key)
    ]
    over = [with_rating(t) for t in after.traits.values() if t.rating > new.game.cap(new, after, t)]
    if not draft.is_trial:
        return  # the card is the GM's alone, but the result would show the table every sheet
    changes = (Change(who.slot("trait", key), who.traits[key], after.traits[key]) for key in moved)
    lines = [describe(new, change) for change in changes]
    if absent:
        gained = (rated(new, after.traits[key]) for key in absent)
        lines.append(msg("Gains {gained}.", gained=some(gained, 30)))
    if without_a_place:
        kept = some(without_a_place, limits.TRAITS)
        lines.append(msg("⚠ No place in these rules, but kept on the sheet: {kept}.", kept=kept))
    if over:
        lines.append(msg("Over the cap, and kept: {over}.", over=some(over, 30)))
    draft.heading(who.name)
    draft.say(*lines or [msg("No change.")])


def adopt(context: ActionContext, rules: str, notes: Sequence[str] = ()) -> Terms:
    """`rules` is a ruleset as `Game.checked` returns it. `notes` say how its file was read."""
    table = context.table
    slot = context.table.campaign.slot("detail", RULES)
    if table.campaign.get(slot) == rules:
        raise Refusal("Those are the rules in force already, so nothing changes. `/rules show` lists them.")
    name = table.game.under(rules).book.name

    def settle(draft: Draft) -> str:
        with unrecorded():
            _settle_house_rules(draft, replace(table, sheets=overlay(table.sheets, {slot: rules})))
            draft.set(slot, rules)
            new = draft.table_now
            _say_costs(draft, new)
            draft.say(msg("Open cards will ask again, and `/undo` goes back."))
            for who in table.characters:
                _fit_sheet(draft, new, who)
            if gone := [
                amount_of(table, table.campaign, k, n)
                for k, n in table.campaign.pools.items()
                if not new.game.has_pool(k)
            ]:
                draft.say_above(
                    msg("⚠ No place in these rules, but kept for the group: {kept}.", kept=some(gone))
                )
        draft.highlight("growth", msg("The rules are now {game}", game=name))
        draft.next_step = msg("`/rules show` puts them in plain words.")
        return msg("The campaign now plays {game}", game=name)

    terms = context.certain(msg("Adopt the rules of {game}?", game=name), settle)
    return replace(terms, text=replace(terms.text, lines=(*notes, *terms.text.lines)), waits=True)
