"""A ruleset's tables as sentences, for `/rules show` and for a game that brings no help of its own.

Where a table has `in_words`, that stands in for its formulas.
"""

from collections.abc import Collection, Iterator, Mapping

from ..basics.names import clean
from ..basics.words import capital, choices, figure, listing, one_of, some
from ..play.scope import awarded_pools
from ..play.table import Table
from ..ruleset.fields import GIVEN, NONE
from ..ruleset.format import Ruleset
from ..ruleset.formula import parse
from ..ruleset.growth_format import Check, Convert, Develop, Earn, Lesson, PoolRules, Spend, Stake, Track
from ..ruleset.sheet_format import Category, TraitRule


def code(formula: str | int) -> str:
    return f"`{clean(str(formula))}`"


def _term(formula: str | int) -> str:
    """A formula in a sentence, where a plain number needs no marks."""
    written = str(formula)
    return figure(int(written)) if written.isdecimal() else code(formula)


def needs_words(formula: str | int | None) -> bool:
    """Whether it is more than a short sum, such as `new*2` or `1d6 + 1`."""
    if formula is None:
        return False
    steps = [node.op for node in parse(formula).tree.walk() if node.op not in ("number", "name", "dice")]
    return len(steps) > 2 or any(step not in ("+", "-", "*", "/") for step in steps)


def _label(rules: Ruleset, name: str) -> str:
    return rules.pools[name].label if name in rules.pools else name


def _one(rules: Ruleset, name: str) -> str:
    return rules.pools[name].label_for_one if name in rules.pools else name


def _amount(rules: Ruleset, name: str, formula: str | int) -> str:
    unit = _one(rules, name) if str(formula) == "1" else _label(rules, name)
    return f"{_term(formula)} {unit}"


def _gives(rules: Ruleset, gives: Mapping[str, str | int]) -> str:
    return listing(_amount(rules, name, formula) for name, formula in gives.items()) or "nothing"


def _check(rule: Check) -> str:
    if rule.die is None:
        return f"adds {_term(rule.gain)}"
    bonus = f" + {_term(rule.bonus)}" if rule.bonus else ""
    needs = (
        "must beat the trait's rating, or its roll cost if it has one"
        if rule.needs == "cost + 1"
        else f"must reach {_term(rule.needs)}"
    )
    otherwise = f", and a failure {_term(rule.gain_on_failure)}" if rule.gain_on_failure else ""
    return f"rolls a d{rule.die}{bonus}, which {needs}. A success adds {_term(rule.gain)}{otherwise}"


def _while(condition: str | int) -> str:
    return "" if condition == 1 else f", while {code(condition)}"


def _roll(rules: Ruleset) -> str:
    roll = rules.roll
    dice = rules.dice
    if roll.kind == "pool" and dice:
        line = f"`/roll` rolls a pool of d{dice.sides}s, and each {dice.target} or more succeeds."
    elif roll.kind == "under":
        line = f"`/roll` rolls a d{roll.die} at or under a trait."
    elif roll.kind == "sum" and roll.in_words and needs_words(roll.dice):
        line = "`/roll` adds traits to dice."
    elif roll.kind == "sum":
        line = f"`/roll` adds traits to {code(roll.dice)}."
    else:
        return roll.in_words or "`/roll` takes plain dice, such as `1d20+5`."
    levels = listing((f"{name} {_term(formula)}" for name, formula in roll.levels.items()), "or")
    difficulties = f"The difficulty is {levels}." if levels else ""
    return f"{line} {roll.in_words or difficulties}".strip()


def _from_face(face: int, dice: PoolRules) -> str:
    return f"each {face}" if face == dice.sides else f"each {face} or more"


def _staked_dice(rules: Ruleset, stake: Stake, dice: PoolRules) -> str:
    point = _one(rules, stake.pool or rules.main_pool)
    if not stake.dice:
        return f"one d{dice.sides} for each {point} staked"
    first = f"one d{dice.sides}" if stake.dice == 1 else f"{stake.dice}d{dice.sides}"
    return f"{first}, and one more for each {point} staked"


def _stake(rules: Ruleset, stake: Stake, dice: PoolRules) -> Iterator[str]:
    faces = [f"{_from_face(dice.target, dice)} succeeds"]
    if dice.again:
        faces.append(f"{_from_face(dice.again, dice)} rolls again")
    if dice.double:
        faces.append(f"{_from_face(dice.double, dice)} counts twice")
    yield f"`/advance` rolls {_staked_dice(rules, stake, dice)}. {capital(listing(faces))}."
    loses = f"loses {_term(stake.loses)}; one that loses nothing " if stake.loses else ""
    automatic = f" Successes added with no die: {_term(stake.automatic)}." if stake.automatic else ""
    details = stake.in_words or f"A failure {loses}waits for the next session.{automatic}"
    yield f"Enough successes raise the trait and spend the stake. {details}"


def _bought(rules: Ruleset, kind: str) -> str:
    """The categories that have this kind of cost."""
    priced = [category for category in rules.categories.values() if category.costs and category.on_sheet]
    labels = [category.label for category in priced if kind in category.costs]
    return some(labels) if 0 < len(labels) < len(priced) else "traits"


def _spend(rules: Ruleset, kind: str, spend: Spend, awarded: Collection[str]) -> str:
    commands = choices(f"/{command}" for command in spend.commands)
    pools = listing((_label(rules, pool) for pool in spend.pools), "and then")
    is_switched_off = all(rules.pools[pool].awarded and pool not in awarded for pool in spend.pools)
    if not is_switched_off:
        opening = f"{commands} pays for {_bought(rules, kind)} with {pools}."
    elif spend.in_words:
        opening = f"{commands} raises {_bought(rules, kind)}."
    else:
        opening = f"{commands} raises {_bought(rules, kind)}. Any price is in {pools}, which no GM gives now."
    details = [f"It needs {code(need.that)}." for need in spend.needs]
    if spend.gives:
        details.append(f"Each step gives {_gives(rules, spend.gives)}.")
    if spend.in_words:
        details = [spend.in_words]
    return " ".join([opening, *details])


def _ticks(rules: Ruleset) -> str:
    ticks = rules.ticks
    paid = f", for {_amount(rules, ticks.paid_from, 1)}" if ticks.paid_from else ""
    rolled = f"A `/roll` ticks its trait when {code(ticks.when)}." if rules.roll.kind != "plain" else ""
    return f"{ticks.in_words or rolled} `/tick` ticks one by hand{paid}.".strip()


def _or_made(subject: str, sentence: str, made: str) -> str:
    return f"{subject}: {sentence}" if sentence else made


def _develop(develop: Develop) -> Iterator[str]:
    yield _or_made("`/develop`", develop.in_words, f"For each tick, `/develop` {_check(develop)}.")
    for extra in develop.also:
        made = f"For {extra.trait}{_while(extra.when)}, it also {_check(extra)}."
        yield _or_made(extra.trait, extra.in_words, made)


def _lesson_limits(lesson: Lesson) -> str:
    if lesson.alternates:
        return " The trait must then rise by `/develop` before its next lesson."
    return ""


def _lessons(rules: Ruleset) -> Iterator[str]:
    if train := rules.train:
        is_usual = train.teacher == "current + 1"
        teacher = "who is better than the pupil" if is_usual else f"rated {_term(train.teacher)} or more"
        made = f"With a teacher {teacher}, `/train` {_check(train)}.{_lesson_limits(train)}"
        yield _or_made("`/train`", train.in_words, made)
    if research := rules.research:
        made = f"`/research` {_check(research)}.{_lesson_limits(research)}"
        yield _or_made("`/research`", research.in_words, made)


def _earn_details(rules: Ruleset, earn: Earn) -> Iterator[str]:
    if earn.counted:
        yield "The play results that count are added to the roll."
    if earn.levels:
        levels = listing((f"{name} ({figure(level)})" for name, level in earn.levels.items()), "or")
        yield f"Its `level` is {levels}."
    formulas = [*earn.gives.values()]
    for result in earn.results:
        formulas += [result.when, *result.gives.values()]
    if any("margin" in parse(formula).names for formula in formulas):
        yield "The `margin` is how far the roll is over its level."
    for result in earn.results:
        when = "" if result.when == 1 else f", when {code(result.when)},"
        yield f"{result.name}{when} gives {_gives(rules, result.gives)}."


def _earn(rules: Ruleset, key: str, earn: Earn) -> str:
    command = f"`/earn what:{key}`"
    steps = []
    if earn.dice is not None:
        bonus = f" + {_term(earn.bonus)}" if earn.bonus else ""
        steps.append(f"rolls {code(earn.dice)}{bonus}")
    if earn.gives or not earn.results:
        steps.append(f"gives {_gives(rules, earn.gives)}")
    opening = f"{command} {listing(steps) or 'pays by its result'}."
    return _or_made(command, earn.in_words, " ".join([opening, *_earn_details(rules, earn)]))


def _price(rules: Ruleset, key: str, pool: str) -> str:
    """What a category that prices something else asks, in that pool."""
    category = rules.categories[key]
    price = category.costs.get("price", {}).get("normal", NONE)
    if price in (GIVEN, NONE):
        return f"the book's price for {category.label}"
    return _amount(rules, pool, price)


def _convert(rules: Ruleset, key: str, convert: Convert) -> str:
    given = _price(rules, convert.priced_as, key) if convert.priced_as else _amount(rules, key, convert.rate)
    gained = _amount(rules, convert.to, 1)
    if convert.at_once:
        return convert.in_words or f"A character gets {gained} for every {given}, at once."
    return convert.in_words or f"`/convert` turns {given} into {gained}."


def _any_of(category: Category) -> str:
    one = one_of(category.label)
    return f"any trait in {category.label}" if one == category.label else f"any {one}"


def _track(rules: Ruleset, track: Track) -> str:
    if track.in_words:
        return track.in_words
    gives = f"gives {_gives(rules, track.gives)}" if track.gives else "is announced"
    if track.paid:
        if track.price is None:
            price = _price(rules, track.priced_as, track.of)
        else:
            price = _amount(rules, track.of, track.price)
        return f"Each {track.label}, up to {track.most}, costs {price} and {gives}{_while(track.when)}."
    watched = _any_of(rules.categories[track.category]) if track.category else _label(rules, track.of)
    thresholds = listing(map(figure, track.at), "or")
    return f"Raising {watched} to {thresholds} {gives}{_while(track.when)}."


def _growth(rules: Ruleset, awarded: Collection[str]) -> list[str]:
    lines = []
    if awarded:
        lines.append(f"A GM gives {listing(_label(rules, pool) for pool in awarded)} with `/award points`.")
    lines.append(_roll(rules))
    if rules.stake and rules.dice:
        lines += _stake(rules, rules.stake, rules.dice)
    lines += (_spend(rules, kind, spend, awarded) for kind, spend in rules.spends.items())
    if rules.develop:
        lines += [_ticks(rules), *_develop(rules.develop)]
    lines += _lessons(rules)
    lines += (_earn(rules, key, earn) for key, earn in rules.earn.items())
    lines += (_convert(rules, key, convert) for key, convert in rules.convert.items())
    lines += (_track(rules, track) for track in rules.tracks.values())
    return lines


def how_it_grows(rules: Ruleset, table: Table | None = None) -> list[str]:
    """With a table that plays these rules, it follows that campaign's options and house rules."""
    if table is None or table.rules is not rules:
        return _growth(rules, [key for key, pool in rules.pools.items() if pool.awarded])
    as_played = rules.model_copy(update={"categories": dict(table.categories)})
    return _growth(as_played, awarded_pools(table))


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
    return f"up to {_term(cap)}"


def _limit(rules: Ruleset, category: Category, sentence: str) -> str:
    if category.once:
        return "learned once"
    shared = _shared_limit(rules, category, sentence)
    traits = [trait for trait in rules.listed.values() if trait.category == category.key]
    own_caps = [rules.rule_of(trait).cap is not None for trait in traits]
    if not (shared and any(own_caps)):
        return shared
    return "capped as below" if all(own_caps) else f"{shared}, except as below"


def _category_line(table: Table, category: Category) -> str:
    sentence = category_sentence(table, category)
    facts = filter(None, [f"`{category.key}`", _limit(table.rules, category, sentence)])
    line = f"{category.label} ({', '.join(facts)})"
    if category.all_names and listing(category.all_names) != category.label:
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
        facts = [f"{words} {_term(formula)}" for words, formula in formulas.items() if formula is not None]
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
        # A formula takes spaces for underscores, so this is still the name that formulas use.
        name = value.label.removesuffix(":") or capital(key.replace("_", " "))
        lines.append(_or_made(name, value.in_words, f"{name} is {_term(value.formula)}"))
    return [line for line in lines if line]
