"""Keeping one user from sending more than their share."""

import time
from collections.abc import Callable


class Allowance:
    """A bucket of `per_minute` turns for each user, refilled steadily. 0 allows everything."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._size = per_minute
        self._clock = clock
        self._buckets: dict[int, tuple[float, float]] = {}  # turns left and when; least recent first

    def take(self, user_id: int) -> bool:
        if not self._size:
            return True
        now = self._clock()
        left, then = self._buckets.pop(user_id, (self._size, now))
        left = min(self._size, left + (now - then) * self._size / 60)
        while self._buckets and self._buckets[oldest := next(iter(self._buckets))][1] < now - 60:
            del self._buckets[oldest]  # full again, so not worth remembering
        self._buckets[user_id] = (left - 1 if left >= 1 else left, now)
        return left >= 1
