"""What a built-in game knows beyond its rules, such as a strategy. A user's file cannot supply this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from perfectplay.model.annotations import Drawing
from perfectplay.model.errors import InputError
from perfectplay.model.move import Move

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]
else:
    Array = Any


class Contest(NamedTuple):
    """The judge that `export` writes a built-in game's program for. The game itself takes inputs of any size."""

    limits: dict[str, tuple[int | str, int | str]]
    formula: Callable[..., Any]
    """The formula as a teacher would write it, for inputs within the limits."""
    rule: str
    why: str
    """The proof of the rule, in a few sentences."""
    say: tuple[str, ...] | None = None
    alphabet: str | None = None


@dataclass(frozen=True)
class Expert:
    """Fast claims about the rules. Each function takes the inputs or the fields, as a hook does."""

    example: str
    """An input as typed, for the help and the page."""
    proof: tuple[tuple[str, str], ...] = ()
    """The written proof of the game's formula: each step as a label and a text."""
    reason: Callable[..., str] | None = None
    """Says why the answer holds, in the terms of the inputs."""
    value: Callable[..., int] | None = None
    distance: Callable[..., int] | None = None
    """Gives the moves left from a state when the winner hurries and the loser resists."""
    strategy: Callable[..., Move] | None = None
    grundy: Callable[..., int] | None = None
    covers: Callable[..., bool] | None = None
    """Tells whether the formula is quick on the inputs. If it is not, search answers."""
    settled: Callable[..., bool] | None = None
    """Tells whether best play can no longer change the score of a state."""
    fault: Callable[..., InputError | None] | None = None
    """Says why `valid` refuses the inputs."""
    choices: Callable[..., Iterator[str]] | None = None
    """Yields each legal move of a state as a person types it, in the order of `moves`."""
    notable_moves: Callable[..., Iterator[Move]] | None = None
    """Yields the moves to offer beside a list that is cut short. `read_move` must know their names."""
    read_move: Callable[..., Move | None] | None = None
    """Reads a typed move, and raises InputError if it is illegal. None means: look for it in the list of moves."""
    prompt: str = ""
    show: Callable[..., str] | None = None
    draw: Callable[..., Drawing] | None = None
    """Gives the drawing of a state that would not look like a board by itself."""
    ending: Callable[..., str] | None = None
    """Says why play has ended in a state."""
    deal: Callable[..., dict[str, Any]] | None = None
    """Makes a case that is worth playing, from a random generator and a size."""
    board: str | None = None
    """Which of the page's drawings suits the state."""
    case_letters: str | None = None
    """The letters of generated cases, for a game that accepts more."""
    contest: Contest | None = None
