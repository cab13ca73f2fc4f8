"""The other words that a trait or a category goes by, for finding it from a part or a misspelling of one."""

from collections.abc import Iterable

from ..ruleset.format import Ruleset
from ..ruleset.sheet_format import Category
from ..state.sheet import Sheet
from .personal import OWN_NAME, own_name


def trait_aliases(rules: Ruleset, who: Sheet) -> dict[str, str]:
    """To each trait's name, from the game's aliases and from the name that its player knows."""
    listed = {alias: rules.listed_trait(alias) for alias in rules.aliases}
    aliases = {alias: trait.name for alias, trait in listed.items() if trait}
    if who.every("mark", OWN_NAME):
        for trait in {**rules.listed, **who.traits}.values():
            if own := own_name(who, trait):
                aliases[own] = trait.name
    return aliases


def category_aliases(categories: Iterable[Category]) -> dict[str, str]:
    """From each alias and label to the category's key."""
    return {word: category.key for category in categories for word in (*category.aliases, category.label)}
