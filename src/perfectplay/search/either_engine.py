"""A method that starts in Python, and goes on natively when the switch says so."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from perfectplay.model.move import Position
from perfectplay.search.faults import Fault, Outgrown, Unsound
from perfectplay.search.hooks import Hooks, never
from perfectplay.search.stretch import Stretch
from perfectplay.search.switch import Kind, Switch

if TYPE_CHECKING:
    from perfectplay.emit.build import Build
    from perfectplay.model.expert import Array
    from perfectplay.search.native.method import NativeMethod
    from perfectplay.search.native.together import Job

Result = TypeVar("Result")
STEPS_BETWEEN_LOOKS = 32


class NativeIsReady(BaseException):
    """Breaks off a search in Python. It is no Exception, as those are taken for faults in the rules."""


class EitherEngine:
    """After a fault Python answers that question, and those after it until it has to search again."""

    def __init__(self, hooks: Hooks, switch: Switch, kind: Kind, new_plain: Callable[[], Any]) -> None:
        self._hooks, self._switch, self._kind, self._new_plain = hooks, switch, kind, new_plain
        self._plain = new_plain()
        self._native: NativeMethod | None = None
        self._has_taken_over = False
        self._build: Build | None = None
        self._solved: list[Position] = []  # By Python, before there was a native search.

    @property
    def positions(self) -> int:
        count: int = self._plain.positions + (self._native.positions if self._native else 0)
        return count

    @property
    def _is_native(self) -> bool:
        return self._has_taken_over and self._switch.is_possible  # A fault in another table may have ended that.

    def worth(self, position: Position) -> tuple[int, int | None]:
        worth: tuple[int, int | None] = self._ask(position, lambda method: method.worth(position))
        return worth

    def depth_from(self, position: Position) -> int:
        return int(self._ask(position, lambda method: method.depth_from(position)))

    def known(self, position: Position, parent: Position) -> int | None:
        """The value of a child, if solving its parent has found it."""
        value: int | None = self._plain.known(position)
        if value is None and self._native and self._is_native:
            try:
                return self._native.known(position, parent)
            except Fault as fault:
                self._fall_back(fault)
        return value

    def values(self, first: Position, starts: Callable[[], Sequence[Position] | Stretch]) -> "Array | None":
        """Many at once, natively. None if Python has to find them."""
        return self._natively(first, lambda method: method.values(starts()))

    def job(self, position: Position) -> "Job | None":
        """The search of this position, for another core. None unless it is native."""
        return self._natively(position, lambda method: method.job(position))

    def _natively(self, position: Position, question: Callable[["NativeMethod"], Result]) -> Result | None:
        self._switch.watch()
        try:
            if self._is_native or (self._is_time(position) and self._take_over(position)):
                assert self._native
                return question(self._native)
        except Fault as fault:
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
            except Fault as fault:
                self._fall_back(fault)
                if not isinstance(fault, Outgrown):
                    return self._in_python(position, question, may_switch=False)

    def _in_python(self, position: Position, question: Callable[[Any], Any], may_switch: bool = True) -> Any:
        has_searched = False

        def look_up() -> int:
            nonlocal has_searched
            has_searched = True
            self._switch.watch()
            if may_switch and self._is_time(position):
                raise NativeIsReady
            return STEPS_BETWEEN_LOOKS

        self._hooks.look_up = look_up
        try:
            result = question(self._plain)
        finally:
            self._hooks.look_up = never
        if has_searched and self._native is None and self._switch.is_possible:
            self._solved.append(position)
        return result

    def _is_time(self, position: Position) -> bool:
        if not self._switch.is_due:
            return False
        self._build = self._build or self._switch.prepare(self._hooks.game, self._kind, position)
        return self._build is not None and self._switch.is_ready(self._build)

    def _take_over(self, position: Position) -> bool:
        if self._native is None:
            self._native = self._switch.method(self._hooks.game, self._kind, position)
            if self._native is None:
                return False
            solved, self._solved, self._plain = self._solved, [], self._new_plain()
            self._native.catch_up(solved)
        self._has_taken_over = True
        return True

    def _fall_back(self, fault: Fault) -> None:
        self._has_taken_over = False
        if isinstance(fault, Outgrown | Unsound):
            self._native = self._build = None
        if not isinstance(fault, Outgrown):
            self._switch.count(fault)
