"""What the actions of 1.0.0 and 1.1.0 would have declared. Their entries hold only their kind.

These lists are closed: a later entry stores what its action declares.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .ledger import Privacy

_PLAY = ("roll", "fast check", "fast opposed", "fast attack")
_PRINTED_A_SHEET = (
    "character create", "character import", "character set", "character edit", "character fill",
    "character note", "character points", "character remove-trait",
)  # fmt: skip
_RAN_THE_TABLE = ("session", "campaign", "rules", "phase")
_OUTSIDE_PLAY = ("character", "campaign", "rules", "phase", "plan", "undo", "denied", "reveal")


@lru_cache(maxsize=256)
def declared_for(kind: str) -> Mapping[str, Any]:
    if kind in _PRINTED_A_SHEET:
        privacy = Privacy.SHEET
    elif kind.startswith("plan"):
        privacy = Privacy.PLAYER
    elif kind.startswith(_RAN_THE_TABLE):
        privacy = Privacy.NONE
    else:
        privacy = Privacy.TABLE
    return {
        "play": kind in _PLAY,
        "privacy": privacy,
        "in_session": not kind.startswith(_OUTSIDE_PLAY),
        "corrects": kind == "award" or kind.startswith("character"),
    }
