"""Deciding when to compile: once search has run long enough in Python to repay it."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.rules import Rules
from perfectplay.search.algorithm import Algorithm, depth_first_algorithm
from perfectplay.search.faults import Miscompiled, NativeFault

if TYPE_CHECKING:
    from perfectplay.compiler.backends.native.build import Build
    from perfectplay.search.native.compiled_game import CompiledGame
    from perfectplay.search.native.search import NativeSearch

Result = TypeVar("Result")

COMPILE_AFTER_SECONDS = 0.1
COMPILE_AFTER_WORK = 500_000
SWITCH_AFTER_WORK = 4_000_000
"""The work after which a metered search goes native. Unlike a clock, it is the same on every run."""
SLOW_SECONDS = 5
"""The time after which a search in Python says why it is not native."""
LONGEST_STEP_SECONDS = 0.25
"""The most time between two polls that counts as search. The rest went on other work."""
MOST_FAULTS = 20


class Jit:
    """The just-in-time compiler of one command. `compiled` True makes search native at once, and False never."""

    def __init__(self, rules: Rules, budget: Budget, compiled: bool | None) -> None:
        self.rules, self.budget = rules, budget
        self.insists = bool(compiled)
        self.is_possible = compiled is not False
        self._compiled_game: CompiledGame | None = None
        self._began = self._seconds = self._searching_seconds = 0.0
        self._faults = 0
        self._has_a_method = False

    def compile_ahead(self, grundy: bool) -> None:
        """Compiles now if native search is insisted on, so that this is not charged to a short budget."""
        has_parts, measured = "parts" in self.rules.hooks, self.rules.ask == "length"
        algorithm: Algorithm = "grundy" if grundy or has_parts else depth_first_algorithm(self.rules, measured)
        if self.insists:
            self._compiling(lambda compiled: compiled.compile_ahead(algorithm))

    def watch(self) -> None:
        """Adds up the time of search in Python, which calls this now and then."""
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

    def prepare(self, game: Game, algorithm: Algorithm, first: Position) -> "Build | None":
        return self._compiling(lambda compiled: compiled.prepare(game, algorithm, first))

    def is_ready(self, build: "Build") -> bool:
        """Whether search should change to a compiled library now, even if that means waiting for the compiler."""
        return self.insists or (self.budget.work > SWITCH_AFTER_WORK if self.budget.meter else build.has_ended)

    def method(self, game: Game, algorithm: Algorithm, first: Position) -> "NativeSearch | None":
        method = self._compiling(lambda compiled: compiled.method(game, algorithm, first))
        self._has_a_method = self._has_a_method or method is not None
        return method

    @property
    def has_gone_native(self) -> bool:
        return self._has_a_method and self.is_possible

    def count(self, fault: NativeFault) -> None:
        self._faults += 1
        self.budget.advice = f"Native search {fault}, so search went on in Python, which is far slower."
        if isinstance(fault, Miscompiled):
            self.budget.advice += " Check any answer that came before this with --no-compile."
        if isinstance(fault, Miscompiled) or self._faults == MOST_FAULTS:
            self.is_possible = False
        if isinstance(fault, Miscompiled) or self.insists:
            self._tell()

    def _tell(self) -> None:
        if self.budget.advice:
            self.budget.tell(self.budget.advice)

    def _compiling(self, work: Callable[["CompiledGame"], Result]) -> Result | None:
        """Does some work on the compiled game, or returns None if there can be no native search."""
        from perfectplay.compiler.backends.native.build import BuildError
        from perfectplay.compiler.backends.native.toolchain import find_compiler, why_no_compiler
        from perfectplay.compiler.types import Untranslatable

        try:
            if self._compiled_game is None:
                if not (compiler := find_compiler()):
                    raise BuildError(why_no_compiler())
                from perfectplay.search.native.compiled_game import CompiledGame

                self._compiled_game = CompiledGame(self.rules, self.budget, compiler)
            return work(self._compiled_game)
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
