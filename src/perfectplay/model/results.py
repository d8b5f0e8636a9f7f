"""What solve and play return."""

from dataclasses import dataclass
from typing import Literal

from perfectplay.model.move import Answer, State
from perfectplay.model.shown import Shown
from perfectplay.model.wording import brief

Method = Literal["formula", "search"]
LineEnd = Literal["over", "settled", "endless", "cut"]


@dataclass(frozen=True)
class Advice:
    """A move, and the answer of the game once it is made."""

    player: str
    name: str
    state: State
    gain: int
    again: bool
    answer: Answer
    distance: int | None = None
    """Moves to the end with best play, this one included, where that was worked out."""
    best: bool = True
    """Whether the move keeps the value."""

    def __repr__(self) -> str:
        return f"<Advice {self.player} {self.name!r} to {brief(self.state)}: {self.answer}>"


@dataclass(frozen=True)
class Solution(Shown):
    answer: Answer
    method: Method
    reason: str
    best_move: Advice | None = None
    bounded: bool = False
    grundy: int | None = None
    distance: int | None = None
    positions: int = 0
    """How many positions search explored."""
    line: tuple[Advice, ...] | None = None
    line_end: LineEnd | None = None
    moves: tuple[Advice, ...] | None = None
    moves_cut: bool = False
    trusted: tuple[str, ...] = ()
    """The file's `formula`, `bound`, `canonical` or `parts`, if the answer leans on it beyond plain search."""
