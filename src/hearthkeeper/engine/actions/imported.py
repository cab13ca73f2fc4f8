"""One character as read from a file. It is plain data, since a request carries it."""

from typing import NotRequired, TypedDict

from ..play.typed import Written


class Imported(TypedDict):
    name: str
    traits: list[Written]
    pools: dict[str, int]
    earned: NotRequired[dict[str, int]]  # in all, where the file knows what was spent
    ticks: NotRequired[list[str]]
    notes: NotRequired[dict[str, str]]
    retired: NotRequired[bool]
    was_paid_for: NotRequired[bool]  # its gains cost points, though it may list none
    player: NotRequired[int]  # whom a roster gives it to
    listed_as: NotRequired[str]  # the player's name, where a roster has no id
    where: NotRequired[str]  # its row in a roster
    is_new: NotRequired[bool]  # it came through the form for a new character, so it updates nobody


def is_listed(sheet: Imported) -> bool:
    """Whether a roster says who plays it."""
    return "player" in sheet or "listed_as" in sheet
