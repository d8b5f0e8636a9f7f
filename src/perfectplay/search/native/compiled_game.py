"""The compiled form of one game's rules, for the length of a command."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from perfectplay.compiler.backends.native.build import Build, build
from perfectplay.compiler.backends.native.serialization import Misfit, packed, writer
from perfectplay.compiler.frontend.rules import translate_rules
from perfectplay.compiler.tree import Constant
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import Position, State
from perfectplay.model.rules import Case, Rules
from perfectplay.search.algorithm import Algorithm
from perfectplay.search.faults import NativeFault
from perfectplay.search.native.calls import NativeCalls, Request
from perfectplay.search.native.cross_check import CrossCheck
from perfectplay.search.native.search import NativeSearch
from perfectplay.search.native.source import INCLUDED, search_source

MOST_TRANSLATIONS = 8
"""How often the rules are translated for a new type of input, before they are left to Python."""


class _Kept(NamedTuple):
    rules: Rules
    compiler: list[str]
    typed: TypedRules
    builds: dict[Algorithm, Build]


_latest: deque[_Kept] = deque(maxlen=1)
"""The latest translation, which is kept because a program may put thousands of small questions to one game."""


class CompiledGame:
    """A game's rules as native code. It raises Untranslatable or BuildError where there can be none."""

    def __init__(self, rules: Rules, budget: Budget, compiler: list[str]) -> None:
        self.rules, self.budget = rules, budget
        self._compiler = compiler
        self._cross_check = CrossCheck()
        self._states: list[State] = []
        self._cases: list[Case] = []
        self._folds = True
        self._constants: dict[Constant, list[int]] = {}
        if kept := next((one for one in list(_latest) if one.rules is rules and one.compiler == compiler), None):
            self._typed, self._builds = kept.typed, kept.builds
        else:
            self._translate()

    def compile_ahead(self, algorithm: Algorithm) -> None:
        """Compiles for the types of input that the rules name, if they name them all."""
        if all(argument.shape.plain_type for argument in self.rules.arguments.values()):
            self._build(Game(self.rules, dict.fromkeys(self.rules.arguments)), algorithm).library()

    def prepare(self, game: Game, algorithm: Algorithm, first: Position) -> Build:
        """Start compiling for a search from this position."""
        while True:
            try:
                writer(self._typed.state)(first.state, [])
                self._given(game)
                return self._build(game, algorithm)
            except RecursionError:
                raise Untranslatable("a state or a constant nests too deep", self.rules.hooks["moves"].place) from None
            except Misfit:
                if len(self._states) == MOST_TRANSLATIONS:
                    raise Untranslatable("the inputs are of too many types", self.rules.hooks["moves"].place) from None
                self._states.append(first.state)
                self._cases.append(game.parameters)
                self._translate()

    def method(self, game: Game, algorithm: Algorithm, first: Position) -> NativeSearch:
        calls = NativeCalls(self.prepare(game, algorithm, first).library(), self.budget, self.rules.hits)
        try:
            calls.ask(Request.START, packed(self._given(game)), is_free=True)
        except OverflowError:
            raise NativeFault("was given a parameter or a constant past 64 bits") from None
        return NativeSearch(game, self._typed, calls, self._cross_check)

    def _translate(self) -> None:
        with _any_fault_refuses():
            self._typed = translate_rules(self.rules, self._states, self._cases, folds=self._folds)
        self._builds, self._constants = {}, {}
        _latest.append(_Kept(self.rules, self._compiler, self._typed, self._builds))

    def _build(self, game: Game, algorithm: Algorithm) -> Build:
        if algorithm not in self._builds:
            with _any_fault_refuses():
                source = search_source(game, self._typed, algorithm)
            self._builds[algorithm] = build(self._compiler, source, INCLUDED)
        return self._builds[algorithm]

    def _given(self, game: Game) -> list[int]:
        program = self._typed.program
        if program.is_stale:
            self._folds = False
            raise Misfit
        buffer: list[int] = []
        for constant in program.constants:
            if constant in self._typed.parameters:
                writer(constant.type)(game.parameters[self._typed.parameters[constant]], buffer)
                continue
            if constant not in self._constants or self.rules.global_state:
                own: list[int] = []
                writer(constant.type)(constant.read(), own)
                self._constants[constant] = own
            buffer += self._constants[constant]
        return buffer


@contextmanager
def _any_fault_refuses() -> Iterator[None]:
    """Turns any error in translating into Untranslatable, since Python can still search."""
    try:
        yield
    except Untranslatable:
        raise
    except RecursionError:
        raise Untranslatable("a value or an expression nests too deep") from None
    except Exception as error:
        raise Untranslatable(f"a fault in perfectplay's translator, {error!r}") from error
