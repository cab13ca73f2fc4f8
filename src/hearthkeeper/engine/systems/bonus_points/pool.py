"""A pool of ten-sided dice: rolling it, and its exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ...book import Book
from ...draft import Draft


@dataclass(frozen=True, slots=True)
class PoolDice:
    target: int
    tens_again: bool  # otherwise a 10 counts twice

    def worth(self, face: int) -> int:
        return 2 if face == 10 and not self.tens_again else int(face >= self.target)

    def chance(self, dice: int, needed: int) -> Fraction:
        """The exact chance of at least `needed` successes."""
        return _chance(self.target, self.tens_again, dice, needed)

    def roll(self, draft: Draft, dice: int) -> list[int]:
        """Roll the pool, say its faces, and return them all."""
        waves = [[draft.roll(10) for _ in range(dice)]]
        while self.tens_again and 10 in waves[-1]:
            waves.append([draft.roll(10) for _ in range(waves[-1].count(10))])
        shown = ["  ".join(f"{face}{'✓' * self.worth(face)}" for face in wave) for wave in waves]
        draft.say(f"🎲 {shown[0]}", *(f"↻ 10s again: {wave}" for wave in shown[1:]))
        return [face for wave in waves for face in wave]


def pool_dice(book: Book) -> PoolDice:
    return PoolDice(book.rules["target"], book.rules["tens"] == "again")


@lru_cache(maxsize=2048)
def _chance(target: int, tens_again: bool, dice: int, needed: int) -> Fraction:
    """Sum the ways to fall short, in whole numbers.

    With m missing faces and h = 9 − m that hit below 10, one die's generating function is
    (m + hx) / (10 − x) when tens roll again, and (m + hx + x²) / 10 when they count twice.
    Differentiating its n-th power gives each coefficient from the two before it. `ways` is that of
    k successes, over 10^(n+k) in the first case and over 10^n in the second.
    """
    miss, hit = target - 1, 10 - target
    short, scale, earlier, ways = 0, 10**dice, 0, miss**dice
    for k in range(needed):
        short += ways
        if tens_again:
            step = (dice * (10 * hit + miss) - (10 * hit - miss) * k) * ways + 10 * hit * (k - 1) * earlier
            short, scale = short * 10, scale * 10
        else:
            step = hit * (dice - k) * ways + (2 * dice - k + 1) * earlier
        earlier, ways = ways, step // (miss * (k + 1))
    return Fraction(scale - short, scale)
