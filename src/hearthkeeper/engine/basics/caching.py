"""A value that is worked out once for each object."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """Python 3.11's own takes one lock for the whole class, so one server's work would wait for
        another's."""

        def __init__(self, method: Callable[[Any], Any]) -> None:
            self._method = method
            self.__doc__ = method.__doc__

        def __get__(self, instance: Any, _: type | None = None) -> Any:
            if instance is None:
                return self
            value = self._method(instance)
            vars(instance)[self._method.__name__] = value
            return value


__all__ = ["cached_property"]
