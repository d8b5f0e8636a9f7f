"""Holding compiled rules to the Python that they were made from, at some of the positions that search opens."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from perfectplay.compiler.backends.native.serialization import Misfit, packed, read, writer
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import BOOL, INT, Maybe, Record, Type
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.wording import brief
from perfectplay.search.faults import Miscompiled, NativeFault
from perfectplay.search.native.calls import NativeCalls, Request

MOST_MOVES = 200


class CrossCheck:
    """Compares sampled positions with Python. Samples grow ever rarer, so that a long search has about fifty."""

    def __init__(self) -> None:
        self.gap = 1

    def samples(self, game: Game, typed: TypedRules, calls: NativeCalls) -> None:
        """Compares the new samples, and raises Miscompiled at a difference."""
        calls.ask(Request.SAMPLES, b"", is_free=True)
        for position in _positions(typed.state, iter(calls.output())):
            try:
                agrees = _PositionCheck(game, typed, calls).agrees_at(position)
            except (NativeFault, RecursionError):  # In a move that search has not needed.
                continue
            except RulesError:
                agrees = False
            if not agrees:
                cause = " (do the rules depend on the order of a set?)" if typed.program.follows_set_order else ""
                raise Miscompiled(f"differed from Python at {brief(position.state)}{cause}")


def _positions(state: Type, buffer: Iterator[int]) -> Iterator[Position]:
    with suppress(RecursionError):  # A state that nests too deep to be read here. Those after it go unchecked too.
        for player in buffer:
            yield Position(read(state, buffer), player)


class _PositionCheck:
    def __init__(self, game: Game, typed: TypedRules, calls: NativeCalls) -> None:
        self.game, self.typed, self.calls = game, typed, calls

    def agrees_at(self, position: Position) -> bool:
        buffer = self._asked(Request.TURN, position, MOST_MOVES)
        final = read(Maybe(INT), buffer)
        if final != self.game.outcome(position):
            return False
        if final is not None:
            return True
        moves = [(move.state, move.gain, bool(move.again)) for move in islice(self.game.moves(position), MOST_MOVES)]
        if not self._are_alike(moves, _rest(Record((self.typed.state, INT, BOOL)), buffer), len(moves) < MOST_MOVES):
            return False
        children = [position.after(Move(state, again=again)) for state, _, again in moves[-1:]]
        return all(map(self._reduces_alike, children))

    def _reduces_alike(self, position: Position) -> bool:
        game, typed = self.game, self.typed
        if not typed.hooks.keys() & {"bound", "canonical", "parts"}:
            return True
        buffer = self._asked(Request.REDUCED, position)
        key_type = typed.hooks["canonical"].result.type if "canonical" in typed.hooks else typed.state
        state, key = read(typed.state, buffer), read(key_type, buffer)
        bounded = game.bounded(position)
        if not typed.program.follows_set_order and (state, key) != (bounded.state, game.key(bounded)):
            return False
        return "parts" not in typed.hooks or self._are_alike(game.parts(position.state), _rest(typed.state, buffer))

    def _are_alike(self, plain: list[Any], native: list[Any], is_whole: bool = True) -> bool:
        if self.typed.program.follows_set_order:
            return Counter(plain) == Counter(native) if is_whole else len(plain) == len(native)
        return plain == native

    def _asked(self, request: Request, position: Position, *more: int) -> Iterator[int]:
        buffer = [position.player]
        try:
            writer(self.typed.state)(position.state, buffer)
            given = packed([*buffer, *more])
        except (Misfit, OverflowError):
            raise NativeFault from None
        self.calls.ask(request, given, is_free=True)
        return iter(self.calls.output())


def _rest(kind: Type, buffer: Iterator[int]) -> list[Any]:
    return [read(kind, chain([first], buffer)) for first in buffer]
