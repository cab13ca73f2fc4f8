"""What a ruleset puts on a sheet, as sentences for `/rules show`.

Where a table has `in_words`, that stands in for its formulas.
"""

from collections.abc import Iterator, Mapping

from ..basics.words import capital, listing, some
from ..play.requirements import in_plain_words
from ..play.table import Table
from ..ruleset.format import Ruleset
from ..ruleset.formula import parse
from ..ruleset.growth_format import Choice
from ..ruleset.sheet_format import Category, Pool, TraitRule, TraitSet, Value
from ..ruleset.step_format import StepRule
from .rule_phrases import (
    amounts,
    group_labels,
    is_a_number,
    needs_in_words,
    needs_words,
    or_made,
    sentences,
    term,
)

_MOST_LINES = 12  # for the sets, and for the traits of one category
_WHERE_TO_LOOK = "`/odds` says what a trait still needs, and `/rules export` has every rule."


def category_sentence(table: Table, category: Category) -> str:
    """Nothing under a house rule, which the sentence knows nothing of."""
    has_house_rule = any(row[0] == category.key for row in table.house_rules)
    return "" if has_house_rule else category.in_words


def _shared_limit(rules: Ruleset, category: Category, sentence: str) -> str:
    cap = rules.cap if category.cap is None else category.cap
    if cap is None:
        return "no cap"
    if category.cap is None and rules.in_words:
        return "up to the usual cap"
    if sentence and needs_words(category.cap):
        return ""
    if (
        isinstance(cap, int)
        and (category.style or rules.style) == "words"
        and 0 < cap <= len(category.levels)
    ):
        return f"up to {category.levels[cap - 1]}"
    return f"up to {term(cap)}"


def _limit(rules: Ruleset, category: Category, sentence: str) -> str:
    if category.once:
        return "learned once"
    shared = _shared_limit(rules, category, sentence)
    traits = [trait for trait in rules.listed.values() if trait.category == category.key]
    own_caps = [rules.rule_of(trait).cap is not None for trait in traits]
    if not (shared and any(own_caps)):
        return shared
    return "capped as below" if all(own_caps) else f"{shared}, except as below"


def _step_facts(rules: Ruleset, rule: StepRule, has_sentence: bool) -> Iterator[str]:
    """Each follows a subject such as "It". A sentence stands in for all but plain numbers."""

    def is_said(formula: str | int) -> bool:
        return is_a_number(formula) or not has_sentence

    def said(by_name: Mapping[str, str | int]) -> dict[str, str | int]:
        return {name: formula for name, formula in by_name.items() if is_said(formula)}

    if rule.opens_at is not None and is_said(rule.opens_at):
        yield f"opens at {term(rule.opens_at)}"
    if rule.step != 1 and is_said(rule.step):
        yield f"moves by {term(rule.step)} at a time"
    if rule.lowest:
        yield f"can go no lower than {rule.lowest}"
    if pays := said(rule.pays):
        yield f"takes {amounts(rules, pays)} besides any price"
    if gives := said(rule.gives):
        yield f"gives {amounts(rules, gives)}"
    if rule.replaces:
        yield f"replaces {some(group_labels(rules, rule.replaces))}"
    is_left_to_the_roll = rules.roll.in_words and needs_words(rule.rolled_as)
    if rule.rolled_as is not None and is_said(rule.rolled_as) and not is_left_to_the_roll:
        yield f"is rolled as {term(rule.rolled_as)}"


def _needs(rule: StepRule) -> list[str]:
    return [] if rule.in_words else needs_in_words(rule.requires)


def _links(rules: Ruleset, numbers: Mapping[str, str | int]) -> Iterator[str]:
    """The `numbers` that name a rated trait, such as a skill's attribute."""
    for formula in numbers.values():
        trait = rules.listed_trait(formula) if isinstance(formula, str) else None
        if trait and not rules.categories[trait.category].unrated:
            yield f"is linked to {trait.name}"


def _category_facts(rules: Ruleset, category: Category) -> Iterator[str]:
    if category.shared:
        yield "belongs to the whole group"
    if category.levels and (category.style or rules.style) == "words":
        yield f"is rated {listing(category.levels, 'or')}"
    if category.bases and not category.open_to_all:
        yield "opens at its base when it is learned"
    if category.priced_as:
        yield f"is priced as {rules.categories[category.priced_as].label} are"
    if category.follows is not None and not category.in_words:
        yield f"follows {term(category.follows)}"
    yield from _step_facts(rules, category, bool(category.in_words))


def _category_line(table: Table, category: Category) -> str:
    rules = table.rules
    sentence = category_sentence(table, category)
    limits = filter(None, [f"`{category.key}`", _limit(rules, category, sentence)])
    line = f"{category.label} ({', '.join(limits)})"
    if category.all_names and listing(category.all_names) != category.label:
        line += f": {some(category.all_names, 8)}"
    rows = (row for favors in category.costs.values() for row in favors.values())
    is_among_the_costs = any(map(needs_words, rows)) and not needs_words(category.cap)
    facts = listing(_category_facts(rules, category))
    return sentences(
        [
            line,
            "" if is_among_the_costs else sentence,
            facts and f"Each {facts}.",
            *_needs(category),
        ]
    )


def _trait_facts(rules: Ruleset, rule: TraitRule) -> Iterator[str]:
    formulas = {"starts at": rule.start, "is at most": rule.cap, "follows": rule.follows}
    if not rule.in_words:
        yield from (f"{words} {term(formula)}" for words, formula in formulas.items() if formula is not None)
    yield from _step_facts(rules, rule, bool(rule.in_words))
    yield from _links(rules, rule.numbers)
    if rule.opposes:
        yield f"falls as {rule.opposes} rises, and the other way round"
    for favor, groups in rule.favors.items():
        yield f"makes {some(group_labels(rules, groups), 6)} {favor}"
    if rule.tracked:
        yield "moves with `/track`"
    if not rule.ticks:
        yield "is never ticked"
    if not rule.grows:
        yield "never grows"


def _trait_line(rules: Ruleset, name: str, rule: TraitRule) -> str:
    facts = listing(_trait_facts(rules, rule))
    said = sentences([rule.in_words, *_needs(rule)])
    made = f"{name} {facts}" if facts else ""
    return or_made(made or name, said, made)


def _trait_lines(table: Table) -> Iterator[str]:
    """Where a category has many, such as its feats, only those with a sentence of their own are given."""
    rules = table.rules
    # Of two tables under different spellings, the later is in force.
    own_rules = {rules.key_of(name): rule for name, rule in rules.traits.items()}
    by_category: dict[str, dict[str, str]] = {}
    for key, rule in own_rules.items():
        if (trait := rules.listed.get(key)) and (line := _trait_line(rules, trait.name, rule)):
            by_category.setdefault(trait.category, {})[key] = line
    for category, lines in by_category.items():
        unworded = [key for key in lines if not own_rules[key].in_words]
        left_out = unworded if len(unworded) > _MOST_LINES else []
        yield from (line for key, line in lines.items() if key not in left_out)
        if left_out:
            names = some((rules.listed[key].name for key in left_out), 3)
            yield f"{table.category(category).label}: {names} have rules of their own. {_WHERE_TO_LOOK}"


def _set_line(rules: Ruleset, members: TraitSet) -> str:
    facts = listing(_trait_facts(rules, members))
    names = some(members.names, 5)
    if names == members.label and not (facts or members.in_words or members.requires or members.together):
        return ""
    return sentences(
        [
            names if names == members.label else f"{members.label}: {names}",
            "They can be raised as one while they are level." if members.together else "",
            members.in_words,
            facts and f"Each {facts}.",
            *_needs(members),
        ]
    )


def _set_lines(rules: Ruleset) -> Iterator[str]:
    unworded = [members for members in rules.sets.values() if not members.in_words]
    is_short = len(unworded) <= _MOST_LINES
    yield from (_set_line(rules, members) for members in rules.sets.values() if is_short or members.in_words)
    if is_short:
        return
    if together := [members.label for members in unworded if members.together]:
        yield f"Sets that can be raised as one while their members are level: {some(together)}."
    if others := [members.label for members in unworded if not members.together]:
        yield f"Sets with rules in common: {some(others)}. {_WHERE_TO_LOOK}"


def _name_in_formula(rules: Ruleset, name: str) -> str:
    kind, key = rules.meanings.get(name, ("", name))
    if kind == "trait":
        return rules.listed[key].name
    if kind == "value":
        return _value_name(key, rules.values[key])
    return group_labels(rules, [key])[0].replace("_", " ")


def _reckoned(rules: Ruleset, formula: str | int) -> str:
    """For a pool, which has no `in_words`: a hard formula is told by what it reads."""
    names = sorted(parse(formula).names)
    if names and needs_words(formula):
        return f"an amount set by {listing(_name_in_formula(rules, name) for name in names)}"
    return in_plain_words(formula)


def _paying(pool: Pool) -> str:
    if isinstance(pool.pay_waits, str):
        return f"spent with `/pay`, on a card if {in_plain_words(pool.pay_waits)}"
    return "spent with `/pay`, on a card" if pool.pay_waits else "spent with `/pay`"


def _pool_line(rules: Ruleset, pool: Pool) -> str:
    facts = [
        "shared by the group" if pool.shared else "",
        f"{pool.start} to start with" if pool.start else "",
        "" if pool.cap is None else f"up to {_reckoned(rules, pool.cap)}",
        f"each award is changed by {_reckoned(rules, pool.bonus)}" if pool.bonus else "",
        _paying(pool) if pool.spendable else "",
        f"a session's GM gets {_reckoned(rules, pool.gm_reward)}" if pool.gm_reward else "",
    ]
    return f"{capital(pool.label)}: {', '.join(filter(None, facts))}" if any(facts) else ""


def _choice_line(rules: Ruleset, key: str, choice: Choice) -> str:
    question = choice.asks or f"Which {key.replace('_', ' ')}?"
    offered = choice.words or group_labels(rules, choice.among)
    made = [
        f"The choice is among {some(offered)}.",
        "" if choice.where == 1 else f"A trait is offered only if {in_plain_words(choice.where)}.",
        "" if choice.cap is None else f"It can go up to {term(choice.cap)}.",
    ]
    return f"A card may ask “{question}” {choice.in_words or sentences(made)}"


def _value_name(key: str, value: Value) -> str:
    # A formula takes spaces for underscores, so this is still the name that formulas use.
    return value.label.removesuffix(":") or capital(key.replace("_", " "))


def _value_line(key: str, value: Value) -> str:
    name = _value_name(key, value)
    levels = f", which from 1 up reads {listing(value.levels)}" if value.levels else ""
    return or_made(name, value.in_words, f"{name} is {term(value.formula)}{levels}")


def sheet_lines(table: Table) -> list[str]:
    rules = table.rules
    lines = [rules.in_words]
    lines += (_pool_line(rules, pool) for pool in rules.pools.values())
    lines += (_category_line(table, category) for category in table.categories.values() if category.on_sheet)
    lines += _set_lines(rules)
    lines += _trait_lines(table)
    lines += (_value_line(key, value) for key, value in rules.values.items())
    lines += (_choice_line(rules, key, choice) for key, choice in rules.choices.items())
    return [line for line in lines if line]
