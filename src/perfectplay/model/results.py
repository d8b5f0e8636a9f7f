"""What solving returns, and its JSON form."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from perfectplay.model.move import Answer, State
from perfectplay.model.wording import brief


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
class Solution:
    answer: Answer
    method: Literal["formula", "search"]
    reason: str
    best_move: Advice | None = None
    bounded: bool = False
    grundy: int | None = None
    distance: int | None = None
    positions: int = 0
    """How many positions search explored."""
    line: tuple[Advice, ...] | None = None
    line_end: Literal["over", "settled", "endless", "cut"] | None = None
    moves: tuple[Advice, ...] | None = None
    moves_cut: bool = False


def plain(value: Any) -> Any:
    """A result or a state as JSON data."""
    if value is None or isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return [plain(item) for item in sorted(value, key=lambda item: (len(repr(item)), repr(item)))]
    if isinstance(value, tuple | list):
        return list(value) if set(map(type, value)) <= {int, str} else [plain(item) for item in value]
    return repr(value)
