"""When search goes native: once it has run long enough in Python to repay compiling."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar

from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.rules import Rules
from perfectplay.search.faults import Fault, Unsound

if TYPE_CHECKING:
    from perfectplay.emit.build import Build
    from perfectplay.search.native.machine import Machine
    from perfectplay.search.native.method import NativeMethod

Result = TypeVar("Result")
Kind = Literal["winner", "distance", "score", "grundy", "graph"]
"""Each is a method of its own in native search, and a library of its own."""

COMPILE_AFTER_SECONDS = 0.1
COMPILE_AFTER_WORK = 500_000
SWITCH_AFTER_WORK = 4_000_000
"""Where work is metered it decides, not the clock, so that a seed gives the same result on every run."""
SLOW_SECONDS = 5
"""A search that has taken this long in Python says why."""
LONGEST_STEP_SECONDS = 0.25
"""More than this between two looks at the clock went on other work, such as fitting a formula."""
MOST_FAULTS = 20


def depth_first_kind(rules: Rules, measured: bool) -> Kind:
    return "score" if rules.scoring else "distance" if measured else "winner"


class Switch:
    """One for a command and a game. With `compiled` True it is native from the start, and with False never."""

    def __init__(self, rules: Rules, budget: Budget, compiled: bool | None) -> None:
        self.rules, self.budget = rules, budget
        self.insists = bool(compiled)
        self.is_possible = compiled is not False
        self._machine: Machine | None = None
        self._began = self._seconds = self._searching_seconds = 0.0
        self._faults = 0
        self._has_a_method = False

    def compile_ahead(self, grundy: bool) -> None:
        """So that compiling is not charged to a short budget."""
        has_parts, measured = "parts" in self.rules.hooks, self.rules.ask == "length"
        kind: Kind = "grundy" if grundy or has_parts else depth_first_kind(self.rules, measured)
        if self.insists:
            self._compiling(lambda machine: machine.compile_ahead(kind))

    def watch(self) -> None:
        """To be called now and then during search in Python."""
        now = time.process_time()  # Not the time in which a player thinks.
        self._began = self._began or now
        self._searching_seconds += min(now - self._began - self._seconds, LONGEST_STEP_SECONDS)
        self._seconds = now - self._began
        if self._searching_seconds > SLOW_SECONDS:
            self._tell()

    @property
    def is_due(self) -> bool:
        """Whether compiling should begin."""
        if not self.is_possible or self.insists:
            return self.is_possible
        return self.budget.work > COMPILE_AFTER_WORK if self.budget.meter else self._seconds > COMPILE_AFTER_SECONDS

    def prepare(self, game: Game, kind: Kind, first: Position) -> "Build | None":
        return self._compiling(lambda machine: machine.prepare(game, kind, first))

    def is_ready(self, build: "Build") -> bool:
        """Whether it is time to take the library, and if need be to wait for it."""
        return self.insists or (self.budget.work > SWITCH_AFTER_WORK if self.budget.meter else build.has_ended)

    def method(self, game: Game, kind: Kind, first: Position) -> "NativeMethod | None":
        method = self._compiling(lambda machine: machine.method(game, kind, first))
        self._has_a_method = self._has_a_method or method is not None
        return method

    @property
    def has_gone_native(self) -> bool:
        return self._has_a_method and self.is_possible

    def count(self, fault: Fault) -> None:
        self._faults += 1
        self.budget.advice = f"Native search {fault}, so search went on in Python, which is far slower."
        if isinstance(fault, Unsound):
            self.budget.advice += " Check any answer that came before this with --no-compile."
        if isinstance(fault, Unsound) or self._faults == MOST_FAULTS:
            self.is_possible = False
        if isinstance(fault, Unsound) or self.insists:
            self._tell()

    def _tell(self) -> None:
        if self.budget.advice:
            self.budget.tell(self.budget.advice)

    def _compiling(self, work: Callable[["Machine"], Result]) -> Result | None:
        """None if there can be no native search."""
        from perfectplay.emit.build import BuildError
        from perfectplay.emit.compiler import find_compiler, why_no_compiler
        from perfectplay.ir.types import Untranslatable

        try:
            if self._machine is None:
                if not (compiler := find_compiler()):
                    raise BuildError(why_no_compiler())
                from perfectplay.search.native.machine import Machine

                self._machine = Machine(self.rules, self.budget, compiler)
            return work(self._machine)
        except Untranslatable as error:
            why = f"{error.place or self.rules.hooks['moves'].place}: {error.why}"
            if self.insists:
                raise RulesError(f"{why}. Without --compile, the rules run in Python.") from None
            self.budget.advice = f"Search is running in Python, and would be many times faster but for {why}."
        except BuildError as error:
            if self.insists:
                raise InputError(f"--compile cannot go on, as {error}") from None
            self.budget.advice = f"Search is running in Python, which is far slower, as {error}."
        self.is_possible = False
        return None
