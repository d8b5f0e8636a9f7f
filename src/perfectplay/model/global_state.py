"""What the rules keep outside a position: globals, memo tables and caches of their own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any
from weakref import WeakSet

from perfectplay.model.watchdog import interruptions


class GlobalState:
    """The globals that `start` or `valid` may set. Positions that were solved before they changed are void."""

    def __init__(self, snapshot: Callable[[], object]) -> None:
        self.version = 0
        self._snapshot = snapshot
        self._latest = object()

    def have_changed(self) -> bool:
        """Whether the globals differ from those at the last call. Call this after `start`."""
        before, self._latest = self._latest, self._snapshot()
        if self._latest == before:
            return False
        self.version += 1
        return True


class Memos:
    """The tables that play fills in globals and in defaults. What is in them may depend on more than their keys."""

    def __init__(self, tables: Sequence[Any], variables: Sequence[tuple[dict[str, Any], str]]) -> None:
        """Remembers the tables, and the globals that play sets. Each global comes with its module's names."""
        self._tables = [(table, deepcopy(table)) for table in tables]
        self._variables = [(scope, name, scope[name]) for scope, name in variables]
        self._parameters: Mapping[str, Any] | None = None

    def restore(self) -> None:
        """Put back what the tables and the globals held when the rules were loaded."""
        for scope, name, value in self._variables:
            scope[name] = value
        for table, first in self._tables:
            if table != first:
                table.clear()
                (table.extend if isinstance(table, list) else table.update)(deepcopy(first))

    def restore_for(self, parameters: Mapping[str, Any]) -> bool:
        """Restore the tables if they were filled under other parameters, and say whether they were."""
        are_stale, self._parameters = self._parameters not in (None, parameters), parameters
        if are_stale:
            self.restore()
        return are_stale


class Caches:
    """The caches of the rules' own functions. They go stale when a global changes, or after an interruption."""

    def __init__(self, cached: Iterable[Any] = ()) -> None:
        self._own = list(cached)
        self._copies: WeakSet[Any] = WeakSet()
        self._interruptions = 0

    def add(self, cached: Iterable[Any]) -> None:
        """Track the caches of rewritten rules too, for as long as those are in use."""
        self._copies.update(cached)

    def clear(self) -> None:
        for function in (*self._own, *self._copies):
            function.cache_clear()

    def clear_if_interrupted(self) -> None:
        if self._interruptions != interruptions():
            self._interruptions = interruptions()
            self.clear()
