"""In a burst, acknowledgements go first: Discord waits 3 s for those, and 15 minutes for the rest."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_CROWD = 20
_LONGEST_WAIT = 1.0


class RightOfWay:
    def __init__(self) -> None:
        self._urgent, self._clear = 0, asyncio.Event()

    @contextmanager
    def taken(self) -> Iterator[bool]:
        """Yields whether there is a crowd."""
        self._urgent += 1
        if self._urgent > _CROWD:
            self._clear.clear()
        try:
            yield self._urgent > _CROWD
        finally:
            self._urgent -= 1
            if self._urgent <= _CROWD:
                self._clear.set()

    async def give(self) -> None:
        if self._urgent > _CROWD:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._clear.wait()
