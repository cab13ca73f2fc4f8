"""Showing exact chances."""

from dataclasses import dataclass
from fractions import Fraction

from ..basics.messages import msg
from ..basics.words import Text


def percent(chance: Fraction) -> str:
    """One decimal, halves rounded up. 0% and 100% appear only when they are exact."""
    top = chance.numerator
    bottom = chance.denominator
    if top in (0, bottom):
        return msg("{percent}%", percent=100 if top else 0)
    if top * 1000 < bottom:
        return msg("<{below:tenths}%", below=1)
    if top * 1000 > bottom * 999:
        return msg(">{above:tenths}%", above=999)
    return msg("{per_mille:tenths}%", per_mille=(top * 2000 + bottom) // (bottom * 2))


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    chance: Fraction
    in_reach: bool = True
    singled_out: bool = False


@dataclass(frozen=True, slots=True)
class Odds:
    """The answer to `/odds`. The text holds every figure that the bars draw."""

    text: Text
    axis: str
    bars: tuple[Bar, ...]
