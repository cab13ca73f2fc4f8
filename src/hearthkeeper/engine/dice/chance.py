"""Showing exact chances."""

from dataclasses import dataclass
from fractions import Fraction

from ..basics.words import Text


def percent(chance: Fraction) -> str:
    """One decimal, halves rounded up. 0% and 100% appear only when they are exact."""
    top, bottom = chance.numerator, chance.denominator
    if top in (0, bottom):
        return "100%" if top else "0%"
    if top * 1000 < bottom:
        return "<0.1%"
    if top * 1000 > bottom * 999:
        return ">99.9%"
    tenths = (top * 2000 + bottom) // (bottom * 2)
    return f"{tenths // 10}.{tenths % 10}%"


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
