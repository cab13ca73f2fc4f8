"""The scores that skills and powers start from."""

from ... import limits
from ...book import load_book
from ...formula import parse_formula
from ...names import fold
from ...sheet import Sheet, Trait
from ...traits import parent_name

BOOK = load_book(__name__.rpartition(".")[0], "hearth.toml")
_CHARACTERISTICS = [fold(name) for name in BOOK.categories["characteristic"].names]
_BASES = {fold(name): formula for formula, names in BOOK.rules["bases"].items() for name in names}


def listed_base(trait: Trait) -> str | None:
    """The base formula of a listed skill; `Knowledge (Herbs)` has that of Knowledge."""
    return _BASES.get(fold(parent_name(trait.name) or trait.name)) if trait.category == "skill" else None


def base_score(who: Sheet, formula: str) -> int:
    score = parse_formula(formula, _CHARACTERISTICS).value({key: who.rating(key) for key in _CHARACTERISTICS})
    return max(0, min(score, limits.RATING))


def can_use(who: Sheet, trait: Trait) -> bool:
    """Anyone may try a listed skill at its base. Other traits must be on the sheet."""
    return trait.key in who.traits or listed_base(trait) is not None
