"""What a built-in game adds to its rules. Internal: it is never read from a user's file."""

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


class Lists(NamedTuple):
    """Many lists end to end: list i is `values[bounds[i]:bounds[i + 1]]`. Strings hold code points."""

    values: Array
    bounds: Array


class Contest(NamedTuple):
    """What `export` needs of a built-in game, which itself takes inputs of any size."""

    limits: dict[str, tuple[int | str, int | str]]
    say: tuple[str, ...] | None = None
    alphabet: str | None = None
    formula: Callable[..., Any] | None = None
    """The game's formula for that alphabet, where its own takes more."""


@dataclass(frozen=True)
class Expert:
    """Fast claims about the rules. Like hooks, each names only the parameters that it needs."""

    example: str
    """An input as typed, for the help and the page."""
    reason: Callable[..., str] | None = None
    """inputs -> why the answer holds, in the terms of these inputs."""
    value: Callable[..., int] | None = None
    """fields -> the value for the player to move."""
    distance: Callable[..., int] | None = None
    """fields -> moves left when the winner hurries and the loser resists."""
    strategy: Callable[..., Move] | None = None
    """fields -> a best move. Asked only where there is a move."""
    grundy: Callable[..., int] | None = None
    """fields -> the Grundy value."""
    covers: Callable[..., bool] | None = None
    """inputs -> whether the formula is quick here. If not, search answers."""
    settled: Callable[..., bool] | None = None
    """fields -> whether best play can no longer change the score."""
    fault: Callable[..., InputError | None] | None = None
    """inputs -> why `valid` refuses them."""
    bulk: Callable[..., "Array | None"] | None = None
    """Lists, and a column for each parameter -> values for P1; None leaves the cases to `formula`."""
    choices: Callable[..., Iterator[str]] | None = None
    """fields -> each legal move as a person types it, in the order of `moves`."""
    read_move: Callable[..., Move | None] | None = None
    """typed text, fields -> the move, or an InputError that says why it is illegal. None leaves it to the list."""
    prompt: str = ""
    """How to type a move."""
    show: Callable[..., str] | None = None
    """fields -> the state for people."""
    draw: Callable[..., Drawing] | None = None
    """fields -> the state for a board, where it does not look like what it is."""
    ending: Callable[..., str] | None = None
    """fields -> why play has ended there."""
    deal: Callable[..., dict[str, Any]] | None = None
    """random generator, size -> a valid case of about that size that is worth playing."""
    board: str | None = None
    """Which of the page's drawings suits the state."""
    contest: Contest | None = None
