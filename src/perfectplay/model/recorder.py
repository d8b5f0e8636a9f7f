"""What instrumented rules call: it records which way each of their comparisons goes."""

from collections.abc import Callable
from typing import Any

MOST_PROBES = 4096
_COMPARED_TYPES = (int, bool, str, tuple, frozenset, float, type(None))
"""The types whose values are compared. Others may be changed later, or may have no equality."""


class Recorder:
    """The outcomes that have been seen, a byte each in `hits`. Probe p has the outcomes 2p and 2p + 1."""

    def __init__(self) -> None:
        self.hits = bytearray(2 * MOST_PROBES)
        self.first_values: dict[int, Any] = {}

    def condition(self, probe: int, value: Any) -> Any:
        """Records whether a condition is false or true, and returns it."""
        if not hasattr(value, "__array_interface__") or not value.ndim:  # An array has no truth value.
            self.hits[2 * probe + bool(value)] = 1
        else:
            self.hits[2 * probe] |= not value.all()
            self.hits[2 * probe + 1] |= bool(value.any())
        return value

    def extreme(self, probe: int, choose: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        """Records which operand of a `min` or a `max` is the lesser, and returns the result."""
        if first < second:
            self.hits[2 * probe] = 1
        elif second < first:
            self.hits[2 * probe + 1] = 1
        return choose(first, second)

    def value(self, probe: int, value: Any, first: int | None) -> Any:
        """Records whether a value differs from the first that the probe saw. Only native code needs `first`."""
        if not isinstance(value, _COMPARED_TYPES) or self._differs(self.first_values.setdefault(probe, value), value):
            self.hits[2 * probe + 1] = 1
        return value

    @staticmethod
    def _differs(first: Any, value: Any) -> bool:
        try:
            return bool(first != value)
        except ValueError:  # A tuple of arrays.
            return True
