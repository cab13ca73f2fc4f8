"""Who presses in `rules try`, while `as` has named nobody."""

import discord

from .controls import verb_of
from .screen import Shown
from .typing_in import Mistyped
from .world import GM, PEOPLE

PLAYER = "alice"
# These buttons act for whoever presses them, so it doesn't matter who posted them.
_VERBS_FOR_A_PLAYER = ("me", "next", "new", "party", "then", "again")
_VERBS_FOR_A_GM = ("desk", "queue")


def picker_of(shown: Shown) -> str:
    return GM if shown.is_a_card and not shown.is_private else shown.cause


def presser_of(shown: Shown, button: discord.Button) -> str:
    """A card is the GM's to decide, and the asker's to withdraw."""
    if button.label == "Withdraw":
        return shown.cause
    if shown.is_private:
        if button.label in ("Approve", "Deny") and shown.cause != GM:
            raise Mistyped(f"Only {PEOPLE[shown.cause]} sees that card. `/pending` shows it to the GM.")
        return shown.cause
    if verb_of(button) in _VERBS_FOR_A_PLAYER:
        return PLAYER if shown.first_cause == GM else shown.first_cause
    if verb_of(button) in _VERBS_FOR_A_GM:
        return GM
    return picker_of(shown)
