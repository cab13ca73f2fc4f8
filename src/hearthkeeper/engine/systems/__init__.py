"""The games that the bot plays, by the key that `/campaign create` takes."""

from collections.abc import Mapping

from ..game import Game
from .bonus_points import BonusPoints
from .doctor_who import DoctorWho
from .dwindle import Dwindle
from .fast_d10 import FastD10
from .hearth import Hearth

_ADD_ONS = (FastD10(),)

GAMES: Mapping[str, Game] = {
    game.book.key: game
    for game in (
        BonusPoints("wod", _ADD_ONS),
        BonusPoints("exalted", _ADD_ONS),
        BonusPoints("scion", _ADD_ONS),
        Hearth(_ADD_ONS),
        DoctorWho(_ADD_ONS),
        Dwindle(_ADD_ONS),
    )
}
