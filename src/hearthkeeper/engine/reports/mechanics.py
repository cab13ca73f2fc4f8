"""The ways to grow as sentences, for `/rules show` and for a game that brings no help of its own.

Where a table has `in_words`, that stands in for its formulas.
"""

from collections.abc import Collection, Iterator

from ..basics.words import capital, choices, figure, listing, one_of, some
from ..mechanics.earn import levels_of
from ..play.requirements import in_plain_words
from ..play.scope import awarded_pools
from ..play.table import Table
from ..ruleset.fields import GIVEN, NONE
from ..ruleset.format import Ruleset
from ..ruleset.formula import parse
from ..ruleset.growth_format import (
    Check,
    Convert,
    Counter,
    Develop,
    Earn,
    Lesson,
    PoolRules,
    Practice,
    Spend,
    Stake,
    Track,
    VariedCheck,
)
from ..ruleset.layers import layered
from ..ruleset.sheet_format import Category
from .play_rules import after_a_roll
from .rule_phrases import (
    amount_words,
    amounts,
    code,
    group_labels,
    label_for_one,
    label_of,
    needs_in_words,
    needs_words,
    or_made,
    sentences,
    term,
    while_words,
)


def _needs(rule: Check) -> str:
    if rule.needs != "cost + 1":
        return f"must be {term(rule.needs)} or less" if rule.under else f"must reach {term(rule.needs)}"
    verb = "be at or under" if rule.under else "beat"
    return f"must {verb} the trait's rating, or its roll cost if it has one"


def _check(rules: Ruleset, rule: Check, variant: Check | None = None) -> str:
    """What it does, to follow its command. Of a variant's limits and prices, only its own are said."""
    own = variant or rule
    rule = layered(rule, [variant]) if variant else rule
    effects = [f"adds {term(rule.gain)}"] if rule.gain or not rule.gives else []
    if rule.gives:
        effects.append(f"gives {amounts(rules, rule.gives)}")
    words = f"{listing(effects)}."
    if rule.die:
        dice = f"{rule.dice}d{rule.die}" if rule.dice > 1 else f"a d{rule.die}"
        bonus = f" + {term(rule.bonus)}" if rule.bonus else ""
        otherwise = f", and a failure {term(rule.gain_on_failure)}" if rule.gain_on_failure else ""
        words = f"rolls {dice}{bonus}, which {_needs(rule)}. A success {listing(effects)}{otherwise}."
    return sentences(
        [
            words,
            "A gain below 0 lowers the trait." if own.lowers else "",
            f"It stops at {term(own.cap)}." if own.cap is not None else "",
            f"Each try costs {amounts(rules, rule.pays)}." if own.pays else "",
            *needs_in_words(own.requires),
        ]
    )


def _variants(rules: Ruleset, command: str, rule: VariedCheck) -> Iterator[str]:
    """Those that are alike share a line."""
    groups: dict[tuple[str, str], list[str]] = {}
    for name, variant in rule.by.items():
        if variant.in_words:
            words = (":", variant.in_words)
        elif variant.model_fields_set:
            words = ("", _check(rules, rule, variant))
        else:
            words = ("", "works as usual.")
        groups.setdefault(words, []).append(name)
    for (colon, sentence), names in groups.items():
        yield f"For {listing(group_labels(rules, names))}, `/{command}`{colon} {sentence}"


def _pool_details(rules: Ruleset) -> Iterator[str]:
    roll = rules.roll
    if roll.kind != "pool" or rules.dice is None:
        return
    if rules.dice.pairs:
        yield f"Each pair of {rules.dice.sides}s counts 2 more."
    if rules.dice.ones_cancel:
        yield "Each 1 takes a success away."
    if roll.difficulty_is == "target":
        yield "A `difficulty` sets the lowest face that succeeds, and one success will do."
    if roll.empty:
        yield "A pool of 0 rolls two dice, and the lower counts."
    if roll.marked:
        yield f"Of the pool, {term(roll.marked)} are {roll.marked_name} dice."


def _roll(rules: Ruleset) -> str:
    roll = rules.roll
    dice = rules.dice
    if roll.kind == "pool" and dice:
        line = f"`/roll` rolls a pool of d{dice.sides}s, and each {dice.target} or more succeeds."
    elif roll.kind == "under":
        rolled = roll.under_dice if roll.dice_count > 1 else f"a {roll.under_dice}"
        line = f"`/roll` rolls {rolled} at or under a trait."
    elif roll.kind == "sum" and roll.dice == 0:
        line = "`/roll` adds up what each trait is rolled as."
    elif roll.kind == "sum" and roll.in_words and needs_words(roll.dice):
        line = "`/roll` adds traits to dice."
    elif roll.kind == "sum":
        line = f"`/roll` adds traits to {code(roll.dice)}."
    else:
        return roll.in_words or "`/roll` takes plain dice, such as `1d20+5`."
    levels = listing((f"{name} {term(formula)}" for name, formula in roll.levels.items()), "or")
    difficulties = f"The difficulty is {levels}." if levels else ""
    return sentences([line, roll.in_words or sentences([difficulties, *_pool_details(rules)])])


def _from_face(face: int, dice: PoolRules) -> str:
    return f"each {face}" if face == dice.sides else f"each {face} or more"


def _staked_dice(rules: Ruleset, stake: Stake, dice: PoolRules) -> str:
    point = label_for_one(rules, stake.pool or rules.main_pool)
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
    if dice.ones_cancel:
        faces.append("each 1 takes a success away")
    if dice.pairs:
        faces.append(f"each pair of {dice.sides}s counts 2 more")
    yield f"`/advance` rolls {_staked_dice(rules, stake, dice)}. {capital(listing(faces))}."
    loses = f"loses {term(stake.loses)}; one that loses nothing " if stake.loses else ""
    automatic = f" Successes added with no die: {term(stake.automatic)}." if stake.automatic else ""
    details = stake.in_words or f"A failure {loses}waits for the next session.{automatic}"
    yield f"Enough successes raise the trait and spend the stake. {details}"


def _is_free(rules: Ruleset, kind: str) -> bool:
    """Whether requirements and `pays` alone decide this kind of purchase."""
    rows = [row for category in rules.categories.values() for row in category.costs.get(kind, {}).values()]
    return bool(rows) and set(rows) <= {"0", NONE}


def _bought(rules: Ruleset, kind: str) -> str:
    """The categories that have this kind of cost."""
    every = (category for category in rules.categories.values() if category.on_sheet)
    priced = [(own.label, {*own.costs, *rules.categories.get(own.priced_as, own).costs}) for own in every]
    priced = [(label, kinds) for label, kinds in priced if kinds]
    labels = [label for label, kinds in priced if kind in kinds]
    return some(labels) if labels and (len(labels) < len(priced) or _is_free(rules, kind)) else "traits"


def _spend(rules: Ruleset, kind: str, spend: Spend, awarded: Collection[str]) -> str:
    commands = choices(f"/{command}" for command in spend.commands)
    pools = listing((label_of(rules, pool) for pool in spend.pools), "and then")
    is_switched_off = all(rules.pools[pool].awarded and pool not in awarded for pool in spend.pools)
    if not spend.pools or _is_free(rules, kind) or (is_switched_off and spend.in_words):
        opening = f"{commands} raises {_bought(rules, kind)}."
    elif is_switched_off:
        opening = f"{commands} raises {_bought(rules, kind)}. Any price is in {pools}, which no GM gives now."
    else:
        opening = f"{commands} pays for {_bought(rules, kind)} with {pools}."
    details = needs_in_words(spend.needs)
    if spend.gives:
        details.append(f"Each step gives {amounts(rules, spend.gives)}.")
    if spend.in_words:
        details = [spend.in_words]
    return sentences([opening, *details])


def _counter_details(counter: Counter) -> Iterator[str]:
    if counter.on_roll:
        yield (
            "Each `/roll` adds 1."
            if counter.on_roll == 1
            else f"A `/roll` adds 1 when {code(counter.on_roll)}."
        )
    if counter.on_raise:
        yield f"Each step of growth adds {term(counter.on_raise)}."
    per = parse(counter.per).tree
    if per.op == "name":
        yield f"It starts again with each new {in_plain_words(counter.per)}."
    elif per.op != "number":
        yield f"It starts again whenever {code(counter.per)} changes."


def _counters(rules: Ruleset) -> Iterator[str]:
    for counter in rules.counters.values():
        keepers = f"each trait in {some(group_labels(rules, counter.of))}" if counter.of else "each trait"
        details = [counter.in_words] if counter.in_words else _counter_details(counter)
        yield sentences([f"{capital(counter.label)} are counted for {keepers}.", *details])
    if rules.counters:
        yield "`/tick` changes a count by hand."


def _ticks(rules: Ruleset) -> str:
    ticks = rules.ticks
    paid = f", for {amount_words(rules, ticks.paid_from, 1)}" if ticks.paid_from else ""
    if paid and ticks.paid_for:
        paid += f" if it is in {some(group_labels(rules, ticks.paid_for))}"
    rolled = f"A `/roll` ticks its trait when {code(ticks.when)}." if rules.roll.kind != "plain" else ""
    return f"{ticks.in_words or rolled} `/tick` ticks one by hand{paid}.".strip()


def _develop(rules: Ruleset, develop: Develop) -> Iterator[str]:
    yield or_made("`/develop`", develop.in_words, f"For each tick, `/develop` {_check(rules, develop)}")
    yield from _variants(rules, "develop", develop)
    for extra in develop.also:
        made = f"For {extra.trait}{while_words(extra.when)}, it also {_check(rules, extra)}"
        yield or_made(extra.trait, extra.in_words, made)


def _practice(rules: Ruleset, practice: Practice) -> Iterator[str]:
    checked = some(group_labels(rules, practice.categories))
    limit = " A trait is checked once a session at most." if practice.once_per_session else ""
    if checked or practice.in_words:
        made = f"For {checked}, with no tick, `/advance` {_check(rules, practice)}{limit}"
        yield or_made("`/advance`", practice.in_words, made)
    yield from _variants(rules, "advance", practice)


def _lesson_limits(rules: Ruleset, lesson: Lesson) -> str:
    if lesson.alternates:
        way = "/advance" if rules.practice else "/develop"
        return f" The trait must then rise by `{way}` before its next lesson."
    return ""


def _lessons(rules: Ruleset) -> Iterator[str]:
    if train := rules.train:
        is_usual = train.teacher == "current + 1"
        teacher = "who is better than the pupil" if is_usual else f"rated {term(train.teacher)} or more"
        made = f"With a teacher {teacher}, `/train` {_check(rules, train)}{_lesson_limits(rules, train)}"
        yield or_made("`/train`", train.in_words, made)
        yield from _variants(rules, "train", train)
    if research := rules.research:
        made = f"`/research` {_check(rules, research)}{_lesson_limits(rules, research)}"
        yield or_made("`/research`", research.in_words, made)
        yield from _variants(rules, "research", research)


def _earn_details(rules: Ruleset, earn: Earn) -> Iterator[str]:
    if earn.counted:
        yield "The play results that count are added to the roll."
    if earn.levels:
        levels = listing((f"{name} ({term(level)})" for name, level in earn.levels.items()), "or")
        yield f"Its `level` is {levels}."
    formulas = [*earn.gives.values()]
    for result in earn.results:
        formulas += [result.when, *result.gives.values()]
    if any("margin" in parse(formula).names for formula in formulas):
        yield "The `margin` is how far the roll is over its level."
    for result in earn.results:
        when = "" if result.when == 1 else f", when {code(result.when)},"
        yield f"{result.name}{when} gives {amounts(rules, result.gives)}."
    if earn.shared:
        yield "It happens once for the whole group."
    if earn.per_session == 1:
        yield "It comes once a session."
    elif earn.per_session:
        yield f"It comes {term(earn.per_session)} times a session at most."
    yield from needs_in_words(earn.requires)


def _earn(rules: Ruleset, key: str, earn: Earn) -> str:
    command = f"`/earn what:{key}`"
    steps = []
    if earn.dice is not None:
        bonus = f" + {term(earn.bonus)}" if earn.bonus else ""
        steps.append(f"rolls {code(earn.dice)}{bonus}")
    if earn.gives or not earn.results:
        steps.append(f"gives {amounts(rules, earn.gives)}")
    opening = f"{command} {listing(steps) or 'pays by its result'}."
    return or_made(command, earn.in_words, sentences([opening, *_earn_details(rules, earn)]))


def _price(rules: Ruleset, key: str, pool: str) -> str:
    """What a category that prices something else asks, in that pool."""
    category = rules.categories[key]
    price = category.costs.get("price", {}).get("normal", NONE)
    if price in (GIVEN, NONE):
        return f"the book's price for {category.label}"
    return amount_words(rules, pool, price)


def _convert(rules: Ruleset, key: str, convert: Convert) -> str:
    given = (
        _price(rules, convert.priced_as, key) if convert.priced_as else amount_words(rules, key, convert.rate)
    )
    gained = amount_words(rules, convert.to, 1)
    if convert.at_once:
        return convert.in_words or f"A character gets {gained} for every {given}, at once."
    return convert.in_words or f"`/convert` turns {given} into {gained}."


def _any_of(category: Category) -> str:
    one = one_of(category.label)
    return f"any trait in {category.label}" if one == category.label else f"any {one}"


def _track(rules: Ruleset, track: Track) -> str:
    if track.in_words:
        return track.in_words
    gives = f"gives {amounts(rules, track.gives)}" if track.gives else "is announced"
    if track.paid:
        if track.price is None:
            price = _price(rules, track.priced_as, track.of)
        else:
            price = amount_words(rules, track.of, track.price)
        return f"Each {track.label}, up to {track.most}, costs {price} and {gives}{while_words(track.when)}."
    watched = _any_of(rules.categories[track.category]) if track.category else label_of(rules, track.of)
    thresholds = listing(map(figure, track.at), "or")
    return f"Raising {watched} to {thresholds} {gives}{while_words(track.when)}."


def _growth(rules: Ruleset, awarded: Collection[str]) -> list[str]:
    lines = []
    if awarded:
        lines.append(f"A GM gives {listing(label_of(rules, pool) for pool in awarded)} with `/award points`.")
    lines.append(_roll(rules))
    lines += after_a_roll(rules)
    if rules.stake and rules.dice:
        lines += _stake(rules, rules.stake, rules.dice)
    lines += (_spend(rules, kind, spend, awarded) for kind, spend in rules.spends.items())
    if rules.develop:
        lines += [_ticks(rules), *_develop(rules, rules.develop)]
    if rules.practice:
        lines += _practice(rules, rules.practice)
    lines += _counters(rules)
    lines += _lessons(rules)
    lines += (_earn(rules, key, earn) for key, earn in rules.earn.items())
    lines += (_convert(rules, key, convert) for key, convert in rules.convert.items())
    lines += (_track(rules, track) for track in rules.tracks.values())
    return lines


def how_it_grows(rules: Ruleset, table: Table | None = None) -> list[str]:
    """With a table that plays these rules, it follows that campaign's options and house rules."""
    if table is None or table.rules is not rules:
        return _growth(rules, [key for key, pool in rules.pools.items() if pool.awarded])
    earn = {
        key: rule.model_copy(update={"levels": levels_of(table, rule)}) for key, rule in rules.earn.items()
    }
    as_played = rules.model_copy(update={"categories": dict(table.categories), "earn": earn})
    return _growth(as_played, awarded_pools(table))
