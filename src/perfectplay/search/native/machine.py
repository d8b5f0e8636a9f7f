"""The compiled form of one game's rules, for the length of a command."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from perfectplay.emit.build import Build, build
from perfectplay.emit.words import Misfit, packed, writer
from perfectplay.ir.translate.rules import TypedRules, translate_rules
from perfectplay.ir.tree import Constant
from perfectplay.ir.types import Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.game import Game
from perfectplay.model.move import Position, State
from perfectplay.model.rules import Case, Rules
from perfectplay.search.faults import Fault
from perfectplay.search.native.calls import NativeCalls, Request
from perfectplay.search.native.method import NativeMethod
from perfectplay.search.native.replay import Replay
from perfectplay.search.native.source import INCLUDED, search_source
from perfectplay.search.switch import Kind

MOST_TRANSLATIONS = 8
"""Each new type of input takes another, and a compilation. Inputs of ever new types are left to Python."""


class _Kept(NamedTuple):
    rules: Rules
    compiler: list[str]
    typed: TypedRules
    builds: dict[Kind, Build]


_latest: deque[_Kept] = deque(maxlen=1)
"""A program may put thousands of small questions to one game, each in a command of its own."""


class Machine:
    """It raises Untranslatable or BuildError where there can be no native search."""

    def __init__(self, rules: Rules, budget: Budget, compiler: list[str]) -> None:
        self.rules, self.budget = rules, budget
        self._compiler = compiler
        self._replay = Replay()
        self._states: list[State] = []
        self._cases: list[Case] = []
        self._folds = True
        self._constants: dict[Constant, list[int]] = {}
        if kept := next((one for one in list(_latest) if one.rules is rules and one.compiler == compiler), None):
            self._typed, self._builds = kept.typed, kept.builds
        else:
            self._translate()

    def compile_ahead(self, kind: Kind) -> None:
        """For inputs of the types that the rules name, if they name them."""
        if all(argument.shape.plain_type for argument in self.rules.arguments.values()):
            self._build(Game(self.rules, dict.fromkeys(self.rules.arguments)), kind).library()

    def prepare(self, game: Game, kind: Kind, first: Position) -> Build:
        """Start compiling for a search from this position."""
        while True:
            try:
                writer(self._typed.state)(first.state, [])
                self._given(game)
                return self._build(game, kind)
            except RecursionError:
                raise Untranslatable("a state or a constant nests too deep", self.rules.hooks["moves"].place) from None
            except Misfit:
                if len(self._states) == MOST_TRANSLATIONS:
                    raise Untranslatable("the inputs are of too many types", self.rules.hooks["moves"].place) from None
                self._states.append(first.state)
                self._cases.append(game.parameters)
                self._translate()

    def method(self, game: Game, kind: Kind, first: Position) -> NativeMethod:
        calls = NativeCalls(self.prepare(game, kind, first).library(), self.budget, self.rules.hits)
        try:
            calls.ask(Request.START, packed(self._given(game)), is_free=True)
        except OverflowError:
            raise Fault("was given a parameter or a constant past 64 bits") from None
        return NativeMethod(game, self._typed, calls, self._replay)

    def _translate(self) -> None:
        with _any_fault_refuses():
            self._typed = translate_rules(self.rules, self._states, self._cases, folds=self._folds)
        self._builds, self._constants = {}, {}
        _latest.append(_Kept(self.rules, self._compiler, self._typed, self._builds))

    def _build(self, game: Game, kind: Kind) -> Build:
        if kind not in self._builds:
            with _any_fault_refuses():
                source = search_source(game, self._typed, kind)
            self._builds[kind] = build(self._compiler, source, INCLUDED)
        return self._builds[kind]

    def _given(self, game: Game) -> list[int]:
        """The words of the constants and parameters."""
        program = self._typed.program
        if program.is_void:
            self._folds = False
            raise Misfit
        words: list[int] = []
        for constant in program.constants:
            if constant in self._typed.parameters:
                writer(constant.type)(game.parameters[self._typed.parameters[constant]], words)
                continue
            if constant not in self._constants or self.rules.leftovers:
                own: list[int] = []
                writer(constant.type)(constant.read(), own)
                self._constants[constant] = own
            words += self._constants[constant]
        return words


@contextmanager
def _any_fault_refuses() -> Iterator[None]:
    """Python can still search, whatever has gone wrong in translating."""
    try:
        yield
    except Untranslatable:
        raise
    except RecursionError:
        raise Untranslatable("a value or an expression nests too deep") from None
    except Exception as error:
        raise Untranslatable(f"a fault in perfectplay's translator, {error!r}") from error
