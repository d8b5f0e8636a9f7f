"""Python goes through a set of strings in another order on every run. Rules must not let that order decide anything."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from perfectplay.model.errors import SetOrderError
from perfectplay.model.faults import place
from perfectplay.model.move import Move
from perfectplay.model.wording import brief

COMPARED_MOVES = 5000
_GIVE_MANY = ("moves", "parts")


class SetOrder:
    """Goes through sets of strings in a fixed order, and runs a hook that did so again in the reverse order."""

    HOOKS = ("start", "moves", "outcome", "bound", "parts", "formula")
    """The hooks that are checked. `canonical` is not, as any key that it gives will do."""

    def __init__(self) -> None:
        self._is_reversed = False
        self._has_picked = False
        self._places: list[str] = []
        """Where the running hook has gone through such a set, in order."""

    def ordered(self, items: Any, picks_one: bool = False) -> Any:
        """Rewritten rules call this on all that they go through."""
        return self._in_order(items, picks_one) if type(items) in (set, frozenset) else items

    def popped(self, items: Any) -> Any:
        """Rewritten rules call this in place of `items.pop()`."""
        if type(items) is not set or (members := self._in_order(items, True)) is items:
            return items.pop()
        items.remove(members[0])
        return members[0]

    def checked(self, name: str, hook: Callable[..., Any]) -> Callable[..., Any]:
        def one(*arguments: Any) -> Any:
            self._places = []
            result = hook(*arguments)
            if name in _GIVE_MANY and isinstance(result, Iterator):
                return lazily(result, arguments)
            if self._places:
                self._compare(name, hook, arguments)
            return result

        def lazily(results: Iterator[Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
            for result in results:
                if self._places:
                    self._compare(name, hook, arguments)
                    yield result
                    yield from results
                    return
                yield result
                self._places = []
            if self._places:
                self._compare(name, hook, arguments)

        return one

    def _in_order(self, members: Any, picks_one: bool) -> Any:
        if len(members) < 2 or not any(map(_has_text, members)):
            return members
        self._has_picked |= picks_one
        frame = sys._getframe(2)
        self._places.append(place(frame.f_code.co_filename, frame.f_lineno))
        return sorted(members, key=_spelt, reverse=self._is_reversed)

    def _compare(self, name: str, hook: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        where, results, self._has_picked = self._places[-1], [], False
        try:
            for self._is_reversed in (False, True):
                result = hook(*arguments)
                results.append(list(islice(result, COMPARED_MOVES)) if name in _GIVE_MANY else [result])
        finally:
            self._is_reversed = False
        first, second = ({_summary(one, self._has_picked): one for one in result} for result in results)
        if first.keys() != second.keys() and len(results[0]) < COMPARED_MOVES:
            one = next(
                both[key] for both, other in ((first, second), (second, first)) for key in both if key not in other
            )
            raise SetOrderError(
                f"{where}: the order of a set decides what {name}({', '.join(map(brief, arguments))}) gives: "
                f"{brief(one)} in one order, and not in another. Python picks that order anew on each run. "
                "Sort the set first, or break the tie."
            )


def _has_text(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, tuple | frozenset) and any(map(_has_text, value)))


def _spelt(value: Any) -> str:
    if isinstance(value, tuple | frozenset):
        parts: Iterable[str] = map(_spelt, value)
        return f"({','.join(parts if isinstance(value, tuple) else sorted(parts))})"
    return repr(value)


def _summary(result: Any, is_exact: bool) -> Any:
    """Makes a result comparable. Unless `is_exact`, the order of its texts is ignored."""
    if isinstance(result, Move):
        return _summary(result.state, is_exact), result.gain, bool(result.again)
    if isinstance(result, str):
        return result if is_exact else "".join(sorted(result))
    if isinstance(result, tuple | list):
        parts = tuple(_summary(part, is_exact) for part in result)
        return frozenset(Counter(parts).items()) if all(map(_has_text, result)) and not is_exact else parts
    return result if getattr(result, "__hash__", None) else repr(result)
