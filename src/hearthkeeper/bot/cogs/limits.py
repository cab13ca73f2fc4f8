"""The length or range of each option, by its name, so that Discord's client stops a slip.

None is narrower than what the engine takes. An option that declares a `Range` of its own keeps that.
"""

import inspect
from typing import Any

from discord.app_commands import Range

from ...engine.basics import limits

_ONE_VALUE = 200  # a name, with room for quotes and for a suggestion's note
_A_LIST = 6000
_LENGTHS = {
    **dict.fromkeys(("reason", "text"), limits.REASON),
    **dict.fromkeys(("name", "title"), limits.NAME),
    "rewards": 1000,
    **dict.fromkeys(("character", "trait", "traits", "category", "choice", "order", "bad_traits"), _A_LIST),
    **dict.fromkeys(("what", "value", "against", "damage", "defense", "stamina", "needed", "base"), 1000),
}
_LARGEST = 2**53 - 1
_RANGES = {
    **dict.fromkeys(("amount", "xp", "pool", "overhead"), (-limits.POOL, limits.POOL)),
    **dict.fromkeys(("price", "pace"), (0, limits.POOL)),
    **dict.fromkeys(("entry", "session", "number", "page"), (1, _LARGEST)),
    "size": (0, limits.SEATS),
    "rating": (-limits.RATING, limits.RATING),
    "teacher_rating": (0, limits.RATING),
    "bet": (0, limits.NUMBER),
}
_ANY_NUMBER = (-limits.NUMBER, limits.NUMBER)
_LONGEST_LABEL = 100


def with_limits(option: inspect.Parameter, is_suggested: bool) -> inspect.Parameter:
    """Discord may send a suggestion's label in place of its value, so there is room for one."""
    bounded: Any = Range
    if option.annotation in (str, str | None):
        longest = _LENGTHS.get(option.name, _ONE_VALUE)
        limited = bounded[str, None, max(longest, _LONGEST_LABEL) if is_suggested else longest]
    elif option.annotation in (int, int | None, float | None):
        kind = float if option.annotation == float | None else int
        limited = bounded[(kind, *_RANGES.get(option.name, _ANY_NUMBER))]
    else:
        return option
    return option.replace(annotation=limited)
