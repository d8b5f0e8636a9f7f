"""A move, and the position it is made in."""

import math
from typing import Any, NamedTuple

State = Any
Answer = str | int | float | tuple[str | int | float, ...]
"""A winner or a whole number, unless the rules ask for both scores or have an `answer` of their own."""

TOLERANCE = 1e-6

WIN, DRAW, LOSS = 1, 0, -1
"""The values of a position for the player to move. In a scoring game, values are points instead."""


class Move:
    """A move that needs more than its next state.

    `gain` goes to the mover in a scoring game, `name` is shown to people, and `again` keeps the turn.
    """

    # A plain class: rules create millions, and the solvers rely on a Move never equalling a state.
    __slots__ = ("again", "gain", "name", "state")

    def __init__(self, state: State, gain: int = 0, name: str | None = None, again: bool = False) -> None:
        self.state = state
        self.gain = gain
        self.name = name
        self.again = again

    def __repr__(self) -> str:
        extras = [f", {key}={getattr(self, key)!r}" for key in ("gain", "name", "again") if getattr(self, key)]
        return f"Move({self.state!r}{''.join(extras)})"


class Position(NamedTuple):
    state: State
    player: int = 1

    def after(self, move: Move) -> "Position":
        return Position(move.state, self.player if move.again else 3 - self.player)


def backed_up(move: Move, value: int) -> int:
    """Returns what a move is worth to its maker, given the value of the position that it leads to."""
    return move.gain + (value if move.again else -value)


def answer_order(answer: Answer) -> tuple[Any, ...]:
    parts = answer if isinstance(answer, tuple) else (answer,)
    return tuple((isinstance(part, str), part) for part in parts)


def is_close(first: Answer, second: Answer) -> bool:
    """Whether two answers are the same, with fractions compared to within a millionth."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(is_close, first, second))
    if float in (type(first), type(second)) and isinstance(first, int | float) and isinstance(second, int | float):
        return math.isclose(first, second, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return answer_text(first).split() == answer_text(second).split()


def answer_text(answer: Answer) -> str:
    return " ".join(map(str, answer)) if isinstance(answer, tuple) else str(answer)


def as_number(answer: Answer | None) -> int:
    """Narrows an answer that is known to be a whole number."""
    assert isinstance(answer, int)
    return answer
