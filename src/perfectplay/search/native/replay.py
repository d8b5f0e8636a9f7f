"""Holding compiled rules to the Python that they were made from, at some of the positions that search opens."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from perfectplay.emit.words import Misfit, packed, read, writer
from perfectplay.ir.translate.rules import TypedRules
from perfectplay.ir.types import BOOL, INT, Maybe, Record, Type
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.wording import brief
from perfectplay.search.faults import Fault, Unsound
from perfectplay.search.native.calls import NativeCalls, Request

MOST_MOVES = 200


class Replay:
    """One for a command. Samples grow rarer by half each time, so that a long search has about fifty."""

    def __init__(self) -> None:
        self.gap = 1

    def samples(self, game: Game, typed: TypedRules, calls: NativeCalls) -> None:
        """Raises Unsound at a difference."""
        calls.ask(Request.SAMPLES, b"", is_free=True)
        for position in _positions(typed.state, iter(calls.output())):
            try:
                agrees = _Comparison(game, typed, calls).agrees_at(position)
            except (Fault, RecursionError):  # In a move that search has not needed.
                continue
            except RulesError:
                agrees = False
            if not agrees:
                cause = " (do the rules depend on the order of a set?)" if typed.program.follows_set_order else ""
                raise Unsound(f"differed from Python at {brief(position.state)}{cause}")


def _positions(state: Type, words: Iterator[int]) -> Iterator[Position]:
    with suppress(RecursionError):  # A state that nests too deep to be read here. Those after it go unchecked too.
        for player in words:
            yield Position(read(state, words), player)


class _Comparison:
    def __init__(self, game: Game, typed: TypedRules, calls: NativeCalls) -> None:
        self.game, self.typed, self.calls = game, typed, calls

    def agrees_at(self, position: Position) -> bool:
        words = self._asked(Request.TURN, position, MOST_MOVES)
        final = read(Maybe(INT), words)
        if final != self.game.outcome(position):
            return False
        if final is not None:
            return True
        moves = [(move.state, move.gain, bool(move.again)) for move in islice(self.game.moves(position), MOST_MOVES)]
        if not self._are_alike(moves, _rest(Record((self.typed.state, INT, BOOL)), words), len(moves) < MOST_MOVES):
            return False
        children = [position.after(Move(state, again=again)) for state, _, again in moves[-1:]]
        return all(map(self._reduces_alike, children))

    def _reduces_alike(self, position: Position) -> bool:
        game, typed = self.game, self.typed
        if not typed.hooks.keys() & {"bound", "canonical", "parts"}:
            return True
        words = self._asked(Request.REDUCED, position)
        key_type = typed.hooks["canonical"].result.type if "canonical" in typed.hooks else typed.state
        state, key = read(typed.state, words), read(key_type, words)
        bounded = game.bounded(position)
        if not typed.program.follows_set_order and (state, key) != (bounded.state, game.key(bounded)):
            return False
        return "parts" not in typed.hooks or self._are_alike(game.parts(position.state), _rest(typed.state, words))

    def _are_alike(self, plain: list[Any], native: list[Any], is_whole: bool = True) -> bool:
        if self.typed.program.follows_set_order:
            return Counter(plain) == Counter(native) if is_whole else len(plain) == len(native)
        return plain == native

    def _asked(self, request: Request, position: Position, *more: int) -> Iterator[int]:
        words = [position.player]
        try:
            writer(self.typed.state)(position.state, words)
            given = packed([*words, *more])
        except (Misfit, OverflowError):
            raise Fault from None
        self.calls.ask(request, given, is_free=True)
        return iter(self.calls.output())


def _rest(kind: Type, words: Iterator[int]) -> list[Any]:
    return [read(kind, chain([first], words)) for first in words]
