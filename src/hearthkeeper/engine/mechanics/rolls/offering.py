"""Which second chances a failed roll offers, and at what price."""

from collections.abc import Mapping, Sequence

from ...basics import limits
from ...basics.messages import msg
from ...basics.words import listing
from ...play.describe import amount_of
from ...play.draft import Draft
from ...play.groups import note_read
from ...play.lookup import find_trait
from ...play.scope import Scope
from ...play.table import Table
from ...play.terms import ActionContext
from ...ruleset.format import Ruleset, label_for
from ...ruleset.play_format import SecondChance
from ...state.offers import Attempt, RollOffer
from ...state.sheet import Sheet, Trait
from ..phrases import trait_amount
from .check import Check, Fall
from .results import is_named_in, traits_in


def button_label(rules: Ruleset, key: str) -> str:
    rule = rules.second_chances[key]
    if rule.label or not rule.pays:
        return rule.label or label_for(key)
    names = (rules.pools[name].label if name in rules.pools else name for name in rule.pays)
    return msg("Spend {points}", points=listing(names))


def price_words(table: Table, who: Sheet, price: Mapping[str, int]) -> str:
    def words(name: str, amount: int) -> str:
        if name in table.rules.pools:
            return amount_of(table, who, name, amount)
        return trait_amount(name, amount)

    return listing(words(name, amount) for name, amount in price.items())


def spendable(table: Table, who: Sheet, name: str) -> int:
    """How much of a pool, or of a tracked trait, there is to pay with."""
    if name in table.rules.pools:
        return table.holder(who, name).pool(name)
    trait = find_trait(table, who, name)
    note_read(table, who, trait)
    return trait.rating - table.rules.step_rule(trait).lowest


def _is_for(rules: Ruleset, rule: SecondChance, traits: Sequence[Trait]) -> bool:
    if any(rules.is_among(trait, rule.not_for) for trait in traits):
        return False
    return not rule.of or any(rules.is_among(trait, rule.of) for trait in traits)


def _price(rule: SecondChance, scope: Scope) -> dict[str, int]:
    amounts = {name: min(scope.value(formula), limits.POOL) for name, formula in rule.pays.items()}
    return {name: amount for name, amount in amounts.items() if amount > 0}


def _is_known_to_be_too_dear(draft: Draft, who: Sheet, price: Mapping[str, int]) -> bool:
    """A button that came and went with the points on a private sheet would tell the table of them."""
    if not (price and draft.table.is_public(who)):
        return False
    table = draft.table_now
    return any(amount > spendable(table, draft.now(who.owner), name) for name, amount in price.items())


def _with_its_price(table: Table, who: Sheet, key: str, price: Mapping[str, int]) -> str:
    label = button_label(table.rules, key)
    if not price:
        return label
    if table.rules.second_chances[key].label:
        return msg("{label} ({price})", label=label, price=price_words(table, who, price))
    return msg("Spend {price}", price=price_words(table, who, price))


def offer_second_chances(
    draft: Draft, context: ActionContext, attempt: Attempt, check: Check, fall: Fall
) -> None:
    """The result says them too, so that a reader who is shown other offers is shown other words."""
    table = context.table
    rules = table.rules
    who = context.who_if_any
    scope = fall.scope
    if fall.succeeded or not (
        rules.second_chances and who and scope and table.is_current(who, draft.session)
    ):
        return
    traits = traits_in(context, check.about)
    offered = []
    for key, rule in rules.second_chances.items():
        if is_named_in(fall.result, rule.not_on) or not _is_for(rules, rule, traits):
            continue
        if not (Scope(table, who).value(rule.when) and scope.value(rule.on_roll)):
            continue
        price = _price(rule, scope)
        is_a_free_success = rule.buys == "success" and not price
        if is_a_free_success or _is_known_to_be_too_dear(draft, who, price):
            continue
        words = _with_its_price(table, who, key, price)
        draft.offer(RollOffer(who.owner, key, button_label(rules, key), words, check.rolled, attempt, price))
        offered.append(words)
    if offered:
        draft.say(msg("Second chance: {offers}", offers=listing(offered, "or")))
