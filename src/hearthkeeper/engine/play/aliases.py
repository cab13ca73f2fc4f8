"""The other words that a trait or a category goes by, for finding it from a part or a misspelling of one."""

from collections.abc import Iterable

from ..ruleset.format import Ruleset
from ..ruleset.sheet_format import Category
from ..state.sheet import Sheet


def trait_aliases(rules: Ruleset, who: Sheet) -> dict[str, str]:
    """From each of the game's aliases to the trait's name."""
    listed = {alias: rules.listed_trait(alias) for alias in rules.aliases}
    return {alias: trait.name for alias, trait in listed.items() if trait}


def category_aliases(categories: Iterable[Category]) -> dict[str, str]:
    """From each alias and label to the category's key."""
    return {word: category.key for category in categories for word in (*category.aliases, category.label)}
