"""A sentence that describes a rule must not outlive a change to that rule."""

from collections import defaultdict
from collections.abc import Iterator

from .differences import differences
from .fields import Part, Worded
from .format import Ruleset
from .mistakes import Path
from .sheet_format import Category, Pool
from .step_format import Need, StepRule
from .walking import keys_of, tables_in

_NO_PART_OF_THE_RULE = ("in_words", "label", "says", "also", "by", "asks", "if_it_fails")
_STEP_KEYS = tuple(key for key in keys_of(StepRule) if key != "in_words")


def _described(table: Part) -> dict[str, tuple[str, ...]]:
    """Each key of the table that holds a sentence, with the keys that the sentence is about."""
    if isinstance(table, Ruleset):
        return {"in_words": ("cap",)}
    if isinstance(table, Category):
        return {"in_words": ("cap", "costs", "follows", *_STEP_KEYS), "cap_note": ("cap",)}
    if isinstance(table, Pool):
        return {"singular": ("label",)}
    if isinstance(table, Need):
        return {"otherwise": ("that",)}
    if isinstance(table, Worded):
        return {"in_words": tuple(key for key in keys_of(type(table)) if key not in _NO_PART_OF_THE_RULE)}
    return {}


def _differ(before: Part, after: Part, keys: tuple[str, ...]) -> bool:
    return any((change.path or (change.key,))[0] in keys for change in differences(before, after))


def _other_caps_differ(before: Ruleset, after: Ruleset, category: Category) -> bool:
    """A category's `cap_note` also explains the game's cap, and the caps of its own traits."""
    if category.cap is None and before.cap != after.cap:
        return True
    traits = (trait for trait in before.listed.values() if trait.category == category.key)
    return any(_differ(before.rule_of(trait), after.rule_of(trait), ("cap",)) for trait in traits)


def _sentences(rules: Ruleset) -> Iterator[tuple[Path, Part, str]]:
    for path, table in tables_in(rules):
        for key in _described(table):
            if getattr(table, key):
                yield (*path, key), table, key


def _identity(path: Path, table: Part, key: str) -> tuple[str, ...]:
    """A table in a list is the same one wherever it has been moved to."""
    return (*(step for step in path if isinstance(step, str)), getattr(table, key))


def stale_sentences(before: Ruleset, after: Ruleset) -> Iterator[Path]:
    """The sentences that are as they were, though what they describe is not."""
    earlier = defaultdict(list)
    for path, table, key in _sentences(before):
        earlier[_identity(path, table, key)].append(table)
    for path, table, key in _sentences(after):
        alike = earlier.get(_identity(path, table, key))
        if not alike:
            continue
        is_stale = all(_differ(old, table, _described(table)[key]) for old in alike)
        if isinstance(table, Category) and key == "cap_note":
            is_stale = is_stale or _other_caps_differ(before, after, table)
        if is_stale:
            yield path
