"""What follows a play roll, as sentences for `/rules show`: losses, thresholds and second chances."""

from collections.abc import Iterator, Sequence

from ..basics.words import capital, choices, listing, some
from ..mechanics.rolls.offering import button_label
from ..ruleset.format import Ruleset
from ..ruleset.play_format import SecondChance, Threshold
from .rule_phrases import amounts, code, group_labels, or_made, sentences, while_words


def _any_of(rules: Ruleset, names: Sequence[str]) -> str:
    return listing(group_labels(rules, names), "or")


def _losses(rules: Ruleset) -> Iterator[str]:
    loss = rules.loss
    if not (loss.usual or loss.most_on or loss.least_on):
        return
    yield "`/roll` takes a `loss`: what a success loses, and then what a failure does."
    if loss.usual:
        yield f"The usual ones are {choices(loss.usual)}."
    traits = f" {some(group_labels(rules, loss.of))}" if loss.of else ""
    if loss.most_on:
        yield f"{listing(loss.most_on, 'or')} loses the most{traits} that the dice could show."
    if loss.least_on:
        yield f"{listing(loss.least_on, 'or')} loses the least{traits} that the dice could show."


def _threshold(rules: Ruleset, threshold: Threshold) -> str:
    watched = _any_of(rules, threshold.of) or "a tracked trait"
    effects = []
    if threshold.gives:
        effects.append(f"gives {amounts(rules, threshold.gives)}")
    if threshold.says:
        effects.append(f"says that the character “{threshold.says}”")
    made = (
        f"A change of {watched} that makes {code(threshold.when)} hold {listing(effects) or 'does nothing'}"
    )
    return or_made(capital(watched), threshold.in_words, made if threshold.says else f"{made}.")


def _second_chance_details(rules: Ruleset, chance: SecondChance) -> Iterator[str]:
    rolled = f" of {_any_of(rules, chance.of)}" if chance.of else ""
    effect = "rolls it again" if chance.buys == "reroll" else "makes it a success that earns nothing"
    price = f", for {amounts(rules, chance.pays)}" if chance.pays else ""
    yield f"After a failed `/roll`{rolled}, this button {effect}{price}{while_words(chance.when)}."
    if chance.not_for:
        yield f"It is not for {_any_of(rules, chance.not_for)}."
    if chance.not_on:
        yield f"{listing(chance.not_on, 'or')} is final."
    if chance.on_roll != 1:
        yield f"It is offered only when {code(chance.on_roll)}."
    yield chance.says
    if chance.if_it_fails:
        yield f"If it fails: {chance.if_it_fails}"


def after_a_roll(rules: Ruleset) -> list[str]:
    lines = [sentences(_losses(rules))]
    lines += (_threshold(rules, threshold) for threshold in rules.thresholds.values())
    for key, chance in rules.second_chances.items():
        details = chance.in_words or sentences(_second_chance_details(rules, chance))
        lines.append(f"{button_label(rules, key)}: {details}")
    return [line for line in lines if line]
