"""Advice in any position: its value, its best move, every move's value, and a whole best game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from perfectplay.formats.display import write_state
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Move, Position, backed_up
from perfectplay.model.results import Advice, LineEnd, Method
from perfectplay.shapes.unknown import cells

LISTED_MOVES = 10_000
LISTED_CELLS = 5_000_000
"""The most values that all the states in a list of moves may hold together."""
FEWEST_LISTED = 10


class ScoredPosition(NamedTuple):
    """A position, with P1's points minus P2's on the way to it."""

    position: Position
    score: int = 0

    def after(self, move: Move) -> "ScoredPosition":
        return ScoredPosition(self.position.after(move), self.score + for_p1(move.gain, self.position))


def for_p1(value: int, position: Position) -> int:
    return value if position.player == 1 else -value


class Advisor(ABC):
    method: Method

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def value(self, position: Position) -> int:
        """The value for the player to move."""

    @abstractmethod
    def distance(self, position: Position) -> int | None:
        """Moves to the end with best play, where that is known and finite."""

    @abstractmethod
    def best(self, position: Position) -> Move | None:
        """Returns a move that keeps the value and makes progress, or None once play is over."""

    def turn(self, position: Position) -> int | Iterator[Move]:
        return self.game.turn(position)

    def settled(self, position: Position) -> bool:
        return False

    def answer(self, scored: ScoredPosition) -> Answer:
        return self.game.answer(scored.score + for_p1(self.value(scored.position), scored.position))

    def name(self, position: Position, move: Move) -> str:
        return f"to {write_state(self.game, position.after(move))}" if move.name is None else str(move.name)

    def advice(self, scored: ScoredPosition, move: Move, value: int | None = None) -> Advice:
        """Describes a move. `value` is that of the position, and may be left out if the move is known to be best."""
        position, after = scored.position, scored.after(move)
        later = self.value(after.position)
        distance = self.distance(after.position)
        return Advice(
            player=f"P{position.player}",
            name=self.name(position, move),
            state=move.state,
            gain=move.gain,
            again=bool(move.again),
            answer=self.game.answer(after.score + for_p1(later, after.position)),
            distance=None if distance is None else distance + 1,
            best=value is None or backed_up(move, later) == value,
        )

    def moves(self, scored: ScoredPosition) -> Iterator[Advice]:
        turn = self.turn(scored.position)
        if not isinstance(turn, int):
            value = self.value(scored.position)
            yield from (self.advice(scored, move, value) for move in turn)

    def line(self, scored: ScoredPosition, most: int) -> tuple[tuple[Advice, ...], LineEnd]:
        """A best game of at most `most` moves, and why it stops."""
        line: list[Advice] = []
        seen: set[Hashable] = set()
        while not self.settled(scored.position):
            move = self.best(scored.position)
            if move is None:
                return tuple(line), "over"
            if self.repeats(scored, seen):
                if not self.game.rules.scoring:
                    return tuple(line), "endless"
                while line and not line[-1].gain:
                    line.pop()
                break
            if len(line) == most:
                return tuple(line), "cut"
            line.append(self.advice(scored, move))
            scored = scored.after(move)
        return tuple(line), "over" if self.best(scored.position) is None else "settled"

    def repeats(self, scored: ScoredPosition, seen: set[Hashable]) -> bool:
        """Whether best play has come round in a circle. Adds the position to `seen`."""
        return False


def listing_limit(scored: ScoredPosition, most: int = LISTED_MOVES) -> int:
    """Returns how many moves to list, which is fewer where each has a long state."""
    return max(FEWEST_LISTED, min(most, LISTED_CELLS // max(1, cells(scored.position.state))))
