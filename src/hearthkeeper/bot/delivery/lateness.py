"""How late an interaction arrived, on a host whose clock may be wrong."""

from datetime import datetime

_MINUTES_KEPT = 10


class Lateness:
    """The youngest that interactions have lately been on arrival is taken as the clocks' difference."""

    def __init__(self) -> None:
        self._youngest: dict[int, float] = {}  # for each of the last minutes that had any

    def of(self, created: datetime, now: datetime) -> float:
        """In seconds."""
        age = (now - created).total_seconds()
        minute = int(now.timestamp()) // 60
        self._youngest[minute] = min(age, self._youngest.get(minute, age))
        if len(self._youngest) > _MINUTES_KEPT:
            del self._youngest[next(iter(self._youngest))]
        return age - min(self._youngest.values())
