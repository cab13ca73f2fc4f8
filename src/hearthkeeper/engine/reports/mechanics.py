"""A ruleset's tables as sentences, for `/rules show` and for a game that brings no help of its own."""

from collections.abc import Iterator, Mapping

from ..basics.words import choices, figure, listing, some
from ..play.table import Table
from ..ruleset.format import Ruleset
from ..ruleset.growth_format import Check, Track


def _label(rules: Ruleset, name: str) -> str:
    return rules.pools[name].label if name in rules.pools else name


def _gives(rules: Ruleset, gives: Mapping[str, str | int]) -> str:
    return listing(f"`{formula}` {_label(rules, name)}" for name, formula in gives.items()) or "nothing"


def _check(rule: Check) -> str:
    if rule.die is None:
        return f"adds `{rule.gain}`"
    bonus = f" + `{rule.bonus}`" if rule.bonus else ""
    needs = (
        "must beat the trait's roll cost, or else its rating"
        if rule.needs == "cost + 1"
        else f"must reach `{rule.needs}`"
    )
    otherwise = f", and a failure `{rule.gain_on_failure}`" if rule.gain_on_failure else ""
    return f"rolls d{rule.die}{bonus}, which {needs}. A success adds `{rule.gain}`{otherwise}"


def _while(condition: str | int) -> str:
    return "" if condition == 1 else f", while `{condition}`"


def _roll(rules: Ruleset) -> str:
    roll = rules.roll
    dice = rules.dice
    if roll.kind == "pool" and dice:
        return f"`/roll` rolls a pool of d{dice.sides}, and {dice.target} or more succeeds."
    if roll.kind == "under":
        return f"`/roll` rolls a d{roll.die} at or under a trait."
    return (
        f"`/roll` adds traits to `{roll.dice}`."
        if roll.kind == "sum"
        else "`/roll` takes plain dice, such as `1d20+5`."
    )


def _track(rules: Ruleset, track: Track) -> str:
    watched = (
        f"any of {rules.categories[track.category].label}" if track.category else _label(rules, track.of)
    )
    gives = f" gives {_gives(rules, track.gives)}" if track.gives else " is announced"
    if track.paid:
        price = f"`{track.price}`" if track.price is not None else f"the price of `{track.priced_as}`"
        return f"{watched} pays {price} for each {track.label}, up to {track.most}. Each{gives}."
    return (
        f"Taking {watched} to "
        f"{some(map(figure, track.at), 20).replace(' and ', ' or ')}{gives}{_while(track.when)}."
    )


def _ways(rules: Ruleset) -> Iterator[str]:
    if awarded := [pool.label for pool in rules.pools.values() if pool.awarded]:
        yield f"A GM gives {listing(awarded)} with `/award points`."
    yield _roll(rules)
    if (stake := rules.stake) and (dice := rules.dice):
        top = ""
        if dice.again:
            top = f", {dice.again} or more rolls again"
        elif dice.double:
            top = f", {dice.double} or more counts twice"
        label = _label(rules, stake.pool or rules.main_pool)
        loses = f"loses `{stake.loses}`; one that loses nothing " if stake.loses else ""
        yield (
            f"`/advance` rolls {stake.dice} d{dice.sides}, and one more for each of the {label} staked: "
            f"{dice.target} or more succeeds{top}."
        )
        yield (
            "Enough successes raise the trait and spend the stake. "
            f"A failure {loses}waits for the next session."
        )
    for spend in rules.spends.values():
        pools = listing((_label(rules, pool) for pool in spend.pools), "and then")
        needs = "".join(f" It needs `{need.that}`." for need in spend.needs)
        gives = f" Each step gives {_gives(rules, spend.gives)}." if spend.gives else ""
        yield (
            f"{choices(f'/{command}' for command in spend.commands)} pays "
            f"a trait's price in {pools}.{needs}{gives}"
        )
    if develop := rules.develop:
        paid = f", for 1 of the {_label(rules, rules.ticks.paid_from)}" if rules.ticks.paid_from else ""
        rolled = (
            f"A `/roll` ticks its trait when `{rules.ticks.when}`. " if rules.roll.kind != "plain" else ""
        )
        yield f"{rolled}`/tick` ticks one by hand{paid}."
        yield f"For each tick, `/develop` {_check(develop)}."
        yield from (
            f"For {extra.trait}{_while(extra.when)}, it also {_check(extra)}." for extra in develop.also
        )
    if rules.train:
        yield f"With a teacher rated `{rules.train.teacher}` or more, `/train` {_check(rules.train)}."
    if rules.research:
        yield f"`/research` {_check(rules.research)}."
    for key, earn in rules.earn.items():
        bonus = f" + `{earn.bonus}`" if earn.bonus else ""
        rolled = f"rolls `{earn.dice}`{bonus} and " if earn.dice is not None else ""
        prizes = "; ".join(f"{result.name}: {_gives(rules, result.gives)}" for result in earn.results)
        yield (
            f"`/earn what:{key}` {rolled}gives "
            f"{f'by its result ({prizes})' if prizes else _gives(rules, earn.gives)}."
        )
    for key, convert in rules.convert.items():
        rate = f"the price of `{convert.priced_as}` in" if convert.priced_as else f"`{convert.rate}`"
        yield (
            f"{'By itself' if convert.at_once else 'With `/convert`'}, "
            f"{rate} {_label(rules, key)} make 1 {_label(rules, convert.to)}."
        )
    yield from (_track(rules, track) for track in rules.tracks.values())


def how_it_grows(rules: Ruleset) -> list[str]:
    return list(_ways(rules))


def sheet_lines(table: Table) -> Iterator[str]:
    rules = table.rules
    for category in (c for c in table.categories.values() if c.on_sheet):
        cap = rules.cap if category.cap is None else category.cap
        limit = "learned once" if category.once else f"up to `{cap}`" if cap is not None else "no cap"
        line = f"{category.label} (`{category.key}`, {limit})"
        if category.all_names:
            line += f": {some(category.all_names, 8)}"
        yield line
    for name, rule in rules.traits.items():
        parts = {"starts at": rule.start, "is at most": rule.cap, "follows": rule.follows}
        facts = [f"{words} `{formula}`" for words, formula in parts.items() if formula is not None]
        if rule.tracked:
            facts.append("moves with `/track`")
        if not rule.ticks:
            facts.append("is never ticked")
        if not rule.grows:
            facts.append("never grows")
        if facts:
            yield f"{name} {listing(facts)}"
    yield from (f"{value.label or key} is `{value.formula}`" for key, value in rules.values.items())
