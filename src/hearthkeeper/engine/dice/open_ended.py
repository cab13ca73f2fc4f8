"""The open-ended d10, and its exact odds."""

from dataclasses import dataclass
from fractions import Fraction

from ..basics.messages import msg
from .source import Roll


@dataclass(frozen=True, slots=True)
class Throw:
    value: int
    faces: tuple[int, ...]
    can_botch: bool

    @property
    def total(self) -> int:
        return self.value + sum(self.faces)

    @property
    def botch(self) -> bool:
        return self.can_botch and self.faces[0] == 1

    def beats(self, defender: "Throw") -> bool:
        return not self.botch and (defender.botch or self.total > defender.total)

    @property
    def words(self) -> str:
        faces = " ↻ ".join(map(str, self.faces))
        added = msg("{value} + 🎲 {faces} = {total}", value=self.value, faces=faces, total=self.total)
        return msg("{throw}, a botch", throw=added) if self.botch else added


def throw(roll: Roll, value: int, can_botch: bool = True) -> Throw:
    faces = [roll(10)]
    while faces[-1] == 10:
        faces.append(roll(10))
    return Throw(value, tuple(faces), can_botch)


def chance_to_reach(needed: int, can_botch: bool = True) -> Fraction:
    """The chance that the die, tens added, comes to `needed` or more."""
    lowest_success = 2 if can_botch else 1
    tens, rest = divmod(max(needed, lowest_success) - 1, 10)
    return Fraction(10 - rest, 10 ** (tens + 1))


def chance_to_beat(lead: int, can_botch: bool = True) -> Fraction:
    """The chance that a side `lead` points ahead wins an opposed roll.

    Sums over the defender's die, ten by ten. Once it has made up the lead, each further ten is a
    tenth as likely and ten times as hard to beat, so the rest is a geometric series in 1/100.
    """

    def against(tens: int) -> Fraction:
        needs = [10 * tens + face - lead + 1 for face in range(1, 10)]
        if can_botch and not tens:
            needs[0] = 0
        beaten = sum((chance_to_reach(needed, can_botch) for needed in needs), Fraction())
        return beaten / Fraction(10) ** (tens + 1)

    level = max(lead, 0) // 10 + 1
    return sum(map(against, range(level)), against(level) * Fraction(100, 99))
