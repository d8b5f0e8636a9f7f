"""What the rules mean, for every solver. `driver` writes the functions that are blank here."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from perfectplay.model.move import Move

Result = TypeVar("Result")
WIN, DRAW, LOSS = 1, 0, -1
IS_PARTISAN = IS_SCORING = PASSES = MAY_DRAW = CHECKS_RULES = False
STUCK_FOR_FIRST = STUCK_FOR_SECOND = LOSS
"""What it is worth to each player to have no move."""


def moves_of(game: Any, state: Any, player: int) -> Iterable[Any]:
    raise NotImplementedError


def outcome_of(game: Any, state: Any, player: int) -> Any:
    raise NotImplementedError


def reduced(game: Any, state: Any, player: int) -> Any:
    """Returns the state that is searched in place of this one."""
    raise NotImplementedError


def table(function: Callable[..., Result]) -> Callable[..., Result]:
    """Keeps a solver's results for as long as the game stays the same."""
    known: dict[tuple[Any, ...], Any] = {}
    last_game = [None]

    def looked_up(game: Any, *position: Any) -> Any:
        if game != last_game[0]:
            known.clear()
        last_game[0] = game
        if position not in known:
            known[position] = function(game, *position)
        return known[position]

    return looked_up


def final_value(game: Any, state: Any, player: int) -> int | None:
    result = outcome_of(game, state, player)
    if result is None:
        return None
    if IS_SCORING:
        if CHECKS_RULES:
            assert isinstance(result, int)
        return int(result)
    if CHECKS_RULES:
        assert result == "win" or result == "loss" or result == "draw" or (IS_PARTISAN and result in ("P1", "P2"))
    return (
        WIN if result == "win" else LOSS if result == "loss" else DRAW if result == "draw"
        else WIN if (result == "P1") == (player == 1) else LOSS
    )  # fmt: skip


def stuck_value(player: int) -> int:
    return STUCK_FOR_FIRST if player == 1 else STUCK_FOR_SECOND


def legal_moves(game: Any, state: Any, player: int) -> Iterator[Move]:
    has_moved = False
    for move in moves_of(game, state, player):
        has_moved = True
        if CHECKS_RULES and not IS_SCORING and isinstance(move, Move):
            assert not move.gain
        yield move if isinstance(move, Move) else Move(move)
    if PASSES and not has_moved and can_go_on(game, state, 3 - player):
        yield Move(state, name="pass")


def can_go_on(game: Any, state: Any, player: int) -> bool:
    return outcome_of(game, state, player) is not None or any(True for _ in moves_of(game, state, player))


def next_player(move: Move, player: int) -> int:
    """Returns who moves next. Where that does not matter, it is always the first player."""
    return (player if move.again else 3 - player) if IS_PARTISAN else 1


def sign(number: int) -> int:
    return 1 if number > 0 else -1 if number < 0 else 0
