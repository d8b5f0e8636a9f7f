"""Tiered execution: a search starts in Python, and goes on as native code once that pays."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from perfectplay.model.move import Position
from perfectplay.search.algorithm import Algorithm
from perfectplay.search.cell_run import CellRun
from perfectplay.search.faults import Miscompiled, NativeFault, StateTypeMismatch
from perfectplay.search.hooks import Hooks, never
from perfectplay.search.jit import Jit

if TYPE_CHECKING:
    from perfectplay.compiler.backends.native.build import Build
    from perfectplay.model.expert import Array
    from perfectplay.search.native.search import NativeSearch
    from perfectplay.search.native.threads import NativeJob

Result = TypeVar("Result")
STEPS_BETWEEN_LOOKS = 32
LONG_SEARCH = 50
"""The number of looks after which a search counts as long."""


class NativeIsReady(BaseException):
    """Breaks off a search in Python. It is no Exception, as those are taken for faults in the rules."""


class TieredSearch:
    """One algorithm in both tiers. After a native fault, Python answers until it has to search again."""

    def __init__(
        self,
        hooks: Hooks,
        jit: Jit,
        algorithm: Algorithm,
        new_plain: Callable[[], Any],
        is_long: Callable[[Position], None],
    ) -> None:
        """`is_long` is told of each search that has gone on for a while in Python, and may break it off."""
        self._is_long = is_long
        self._hooks, self._jit, self._kind, self._new_plain = hooks, jit, algorithm, new_plain
        self._plain = new_plain()
        self._native: NativeSearch | None = None
        self._has_taken_over = False
        self._build: Build | None = None
        self._solved: list[Position] = []  # By Python, before there was a native search.

    @property
    def positions(self) -> int:
        count: int = self._plain.positions + (self._native.positions if self._native else 0)
        return count

    @property
    def _is_native(self) -> bool:
        return self._has_taken_over and self._jit.is_possible  # A fault in another table may have ended that.

    def worth(self, position: Position) -> tuple[int, int | None]:
        worth: tuple[int, int | None] = self._ask(position, lambda method: method.worth(position))
        return worth

    def depth_from(self, position: Position) -> int:
        return int(self._ask(position, lambda method: method.depth_from(position)))

    def known(self, position: Position, parent: Position) -> int | None:
        """Returns the value of a child, if solving its parent has found it."""
        value: int | None = self._plain.known(position)
        if value is None and self._native and self._is_native:
            try:
                return self._native.known(position, parent)
            except NativeFault as fault:
                self._fall_back(fault)
        return value

    def values(self, first: Position, starts: Callable[[], Sequence[Position] | CellRun]) -> "Array | None":
        """Solves many positions at once, natively. Returns None if Python has to solve them."""
        return self._natively(first, lambda method: method.values(starts()))

    def job(self, position: Position) -> "NativeJob | None":
        """Returns the search of a position as a job for another core, or None unless search is native."""
        return self._natively(position, lambda method: method.job(position))

    def _natively(self, position: Position, question: Callable[["NativeSearch"], Result]) -> Result | None:
        self._jit.watch()
        try:
            if self._is_native or (self._is_time(position) and self._take_over(position)):
                assert self._native
                return question(self._native)
        except NativeFault as fault:
            self._fall_back(fault)
        return None

    def _ask(self, position: Position, question: Callable[[Any], Any]) -> Any:
        while True:
            try:
                if self._is_native:
                    return question(self._native)
                try:
                    return self._in_python(position, question)
                except NativeIsReady:
                    pass
                self._take_over(position)
            except NativeFault as fault:
                self._fall_back(fault)
                if not isinstance(fault, StateTypeMismatch):
                    return self._in_python(position, question, may_switch=False)

    def _in_python(self, position: Position, question: Callable[[Any], Any], may_switch: bool = True) -> Any:
        looks = 0

        def poll() -> int:
            nonlocal looks
            looks += 1
            self._jit.watch()
            switches = may_switch and self._is_time(position)
            if looks == LONG_SEARCH or (switches and looks < LONG_SEARCH):
                self._is_long(position)
            if switches:
                raise NativeIsReady
            return STEPS_BETWEEN_LOOKS

        self._hooks.poll = poll
        try:
            result = question(self._plain)
        finally:
            self._hooks.poll = never
        if looks and self._native is None and self._jit.is_possible:
            self._solved.append(position)
        return result

    def _is_time(self, position: Position) -> bool:
        if not self._jit.is_due:
            return False
        self._build = self._build or self._jit.prepare(self._hooks.game, self._kind, position)
        return self._build is not None and self._jit.is_ready(self._build)

    def _take_over(self, position: Position) -> bool:
        if self._native is None:
            self._native = self._jit.method(self._hooks.game, self._kind, position)
            if self._native is None:
                return False
            solved, self._solved, self._plain = self._solved, [], self._new_plain()
            self._native.catch_up(solved)
        self._has_taken_over = True
        return True

    def _fall_back(self, fault: NativeFault) -> None:
        self._has_taken_over = False
        if isinstance(fault, StateTypeMismatch | Miscompiled):
            self._native = self._build = None
        if not isinstance(fault, StateTypeMismatch):
            self._jit.count(fault)
