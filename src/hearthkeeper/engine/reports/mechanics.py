"""A ruleset's tables as sentences, for `/rules show` and for a game that brings no help of its own.

Where a table has `in_words`, that stands in for its formulas.
"""

from collections.abc import Iterator, Mapping

from ..basics.names import clean
from ..basics.words import choices, figure, listing, one_of, some
from ..play.table import Table
from ..ruleset.format import Ruleset
from ..ruleset.formula import parse
from ..ruleset.growth_format import Check, Convert, Develop, Earn, PoolRules, Spend, Stake, Track
from ..ruleset.sheet_format import Category, TraitRule


def code(formula: str | int) -> str:
    return f"`{clean(str(formula))}`"


def needs_words(formula: str | int | None) -> bool:
    """Whether it is more than a short sum, such as `new*2` or `1d6 + 1`."""
    if formula is None:
        return False
    steps = [node.op for node in parse(formula).tree.walk() if node.op not in ("number", "name", "dice")]
    return len(steps) > 2 or any(step not in ("+", "-", "*", "/") for step in steps)


def _label(rules: Ruleset, name: str) -> str:
    return rules.pools[name].label if name in rules.pools else name


def _one(rules: Ruleset, name: str) -> str:
    if name not in rules.pools:
        return name
    return rules.pools[name].singular or one_of(rules.pools[name].label)


def _amount(rules: Ruleset, name: str, formula: str | int) -> str:
    unit = _one(rules, name) if formula == 1 else _label(rules, name)
    return f"{code(formula)} {unit}"


def _gives(rules: Ruleset, gives: Mapping[str, str | int]) -> str:
    return listing(_amount(rules, name, formula) for name, formula in gives.items()) or "nothing"


def _check(rule: Check) -> str:
    if rule.die is None:
        return f"adds {code(rule.gain)}"
    bonus = f" + {code(rule.bonus)}" if rule.bonus else ""
    needs = (
        "must beat the trait's roll cost, or else its rating"
        if rule.needs == "cost + 1"
        else f"must reach {code(rule.needs)}"
    )
    otherwise = f", and a failure {code(rule.gain_on_failure)}" if rule.gain_on_failure else ""
    return f"rolls d{rule.die}{bonus}, which {needs}. A success adds {code(rule.gain)}{otherwise}"


def _while(condition: str | int) -> str:
    return "" if condition == 1 else f", while {code(condition)}"


def _roll(rules: Ruleset) -> str:
    roll = rules.roll
    dice = rules.dice
    if roll.kind == "pool" and dice:
        line = f"`/roll` rolls a pool of d{dice.sides}, and {dice.target} or more succeeds."
    elif roll.kind == "under":
        line = f"`/roll` rolls a d{roll.die} at or under a trait."
    elif roll.kind == "sum" and roll.in_words and needs_words(roll.dice):
        line = "`/roll` adds traits to dice."
    elif roll.kind == "sum":
        line = f"`/roll` adds traits to {code(roll.dice)}."
    else:
        return roll.in_words or "`/roll` takes plain dice, such as `1d20+5`."
    return f"{line} {roll.in_words}".strip()


def _stake(rules: Ruleset, stake: Stake, dice: PoolRules) -> Iterator[str]:
    top = ""
    if dice.again:
        top = f", {dice.again} or more rolls again"
    elif dice.double:
        top = f", {dice.double} or more counts twice"
    label = _label(rules, stake.pool or rules.main_pool)
    yield (
        f"`/advance` rolls {stake.dice} d{dice.sides}, and one more for each of the {label} staked: "
        f"{dice.target} or more succeeds{top}."
    )
    loses = f"loses {code(stake.loses)}; one that loses nothing " if stake.loses else ""
    failure = stake.in_words or f"A failure {loses}waits for the next session."
    yield f"Enough successes raise the trait and spend the stake. {failure}"


def _spend(rules: Ruleset, spend: Spend) -> str:
    commands = choices(f"/{command}" for command in spend.commands)
    pools = listing((_label(rules, pool) for pool in spend.pools), "and then")
    details = [f"It needs {code(need.that)}." for need in spend.needs]
    if spend.gives:
        details.append(f"Each step gives {_gives(rules, spend.gives)}.")
    if spend.in_words:
        details = [spend.in_words]
    return " ".join([f"{commands} pays a trait's price in {pools}.", *details])


def _ticks(rules: Ruleset) -> str:
    ticks = rules.ticks
    paid = f", for 1 of the {_label(rules, ticks.paid_from)}" if ticks.paid_from else ""
    rolled = f"A `/roll` ticks its trait when {code(ticks.when)}." if rules.roll.kind != "plain" else ""
    return f"{ticks.in_words or rolled} `/tick` ticks one by hand{paid}.".strip()


def _or_made(subject: str, sentence: str, made: str) -> str:
    return f"{subject}: {sentence}" if sentence else made


def _develop(develop: Develop) -> Iterator[str]:
    yield _or_made("`/develop`", develop.in_words, f"For each tick, `/develop` {_check(develop)}.")
    for extra in develop.also:
        made = f"For {extra.trait}{_while(extra.when)}, it also {_check(extra)}."
        yield _or_made(extra.trait, extra.in_words, made)


def _lessons(rules: Ruleset) -> Iterator[str]:
    if train := rules.train:
        made = f"With a teacher rated {code(train.teacher)} or more, `/train` {_check(train)}."
        yield _or_made("`/train`", train.in_words, made)
    if research := rules.research:
        yield _or_made("`/research`", research.in_words, f"`/research` {_check(research)}.")


def _earn(rules: Ruleset, key: str, earn: Earn) -> str:
    command = f"`/earn what:{key}`"
    bonus = f" + {code(earn.bonus)}" if earn.bonus else ""
    rolled = f"rolls {code(earn.dice)}{bonus} and " if earn.dice is not None else ""
    prizes = "; ".join(f"{result.name}: {_gives(rules, result.gives)}" for result in earn.results)
    paid = f"by its result ({prizes})" if prizes else _gives(rules, earn.gives)
    return _or_made(command, earn.in_words, f"{command} {rolled}gives {paid}.")


def _convert(rules: Ruleset, key: str, convert: Convert) -> str:
    how = "By itself" if convert.at_once else "With `/convert`"
    rate = f"the price of `{convert.priced_as}` in" if convert.priced_as else code(convert.rate)
    return convert.in_words or f"{how}, {rate} {_label(rules, key)} make 1 {_one(rules, convert.to)}."


def _track(rules: Ruleset, track: Track) -> str:
    if track.in_words:
        return track.in_words
    watched = (
        f"any of {rules.categories[track.category].label}" if track.category else _label(rules, track.of)
    )
    gives = f" gives {_gives(rules, track.gives)}" if track.gives else " is announced"
    if track.paid:
        price = code(track.price) if track.price is not None else f"the price of `{track.priced_as}`"
        return f"{watched} pays {price} for each {track.label}, up to {track.most}. Each{gives}."
    thresholds = listing(map(figure, track.at), "or")
    return f"Taking {watched} to {thresholds}{gives}{_while(track.when)}."


def how_it_grows(rules: Ruleset) -> list[str]:
    lines = []
    if awarded := [pool.label for pool in rules.pools.values() if pool.awarded]:
        lines.append(f"A GM gives {listing(awarded)} with `/award points`.")
    lines.append(_roll(rules))
    if rules.stake and rules.dice:
        lines += _stake(rules, rules.stake, rules.dice)
    lines += (_spend(rules, spend) for spend in rules.spends.values())
    if rules.develop:
        lines += [_ticks(rules), *_develop(rules.develop)]
    lines += _lessons(rules)
    lines += (_earn(rules, key, earn) for key, earn in rules.earn.items())
    lines += (_convert(rules, key, convert) for key, convert in rules.convert.items())
    lines += (_track(rules, track) for track in rules.tracks.values())
    return lines


def category_sentence(table: Table, category: Category) -> str:
    """Nothing under a house rule, which the sentence knows nothing of."""
    has_house_rule = any(row[0] == category.key for row in table.house_rules)
    return "" if has_house_rule else category.in_words


def _limit(rules: Ruleset, category: Category, sentence: str) -> str:
    if category.once:
        return "learned once"
    cap = rules.cap if category.cap is None else category.cap
    if cap is None:
        return "no cap"
    if category.cap is None and rules.in_words:
        return "up to the usual cap"
    if sentence and needs_words(category.cap):
        return ""
    return f"up to {code(cap)}"


def _category_line(table: Table, category: Category) -> str:
    sentence = category_sentence(table, category)
    facts = filter(None, [f"`{category.key}`", _limit(table.rules, category, sentence)])
    line = f"{category.label} ({', '.join(facts)})"
    if category.all_names:
        line += f": {some(category.all_names, 8)}"
    rows = (row for favors in category.costs.values() for row in favors.values())
    is_among_the_costs = any(map(needs_words, rows))
    if sentence and (needs_words(category.cap) or not is_among_the_costs):
        line += f". {sentence}"
    return line


def _trait_line(name: str, rule: TraitRule) -> str:
    formulas = {"starts at": rule.start, "is at most": rule.cap, "follows": rule.follows}
    facts = []
    if not rule.in_words:
        facts = [f"{words} {code(formula)}" for words, formula in formulas.items() if formula is not None]
    if rule.tracked:
        facts.append("moves with `/track`")
    if not rule.ticks:
        facts.append("is never ticked")
    if not rule.grows:
        facts.append("never grows")
    made = f"{name} {listing(facts)}" if facts else ""
    return _or_made(made or name, rule.in_words, made)


def sheet_lines(table: Table) -> list[str]:
    rules = table.rules
    lines = [rules.in_words]
    lines += (_category_line(table, category) for category in table.categories.values() if category.on_sheet)
    for name, rule in rules.traits.items():
        trait = rules.listed_trait(name)
        if trait and rules.rule_of(trait) is rule:  # of two under different spellings, one is in force
            lines.append(_trait_line(trait.name, rule))
    for key, value in rules.values.items():
        name = value.label.removesuffix(":") or f"`{key}`"
        lines.append(_or_made(name, value.in_words, f"{name} is {code(value.formula)}"))
    return [line for line in lines if line]
