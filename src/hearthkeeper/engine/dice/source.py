"""Where faces come from. The engine never makes its own randomness."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

Roll = Callable[[int], int]
"""Rolls one die with that many sides."""


class Dice(Protocol):
    """`random.SystemRandom()` and `random.Random(seed)` both fit."""

    def randint(self, low: int, high: int, /) -> int: ...


class ScriptedDice:
    """Shows the given faces in order; then those of `afterwards`, if there is one."""

    def __init__(self, faces: Iterable[int] = (), afterwards: Dice | None = None) -> None:
        self.faces = deque(faces)
        self.afterwards = afterwards

    def randint(self, low: int, high: int, /) -> int:
        if not self.faces:
            if self.afterwards is None:
                raise LookupError(f"a d{high} was rolled, and the script has no face left")
            return self.afterwards.randint(low, high)
        if not low <= self.faces[0] <= high:
            raise ValueError(f"a d{high} cannot show {self.faces[0]}")
        return self.faces.popleft()
