"""The answer to what the rules ask, and the Solution that their own `answer` reads."""

from types import SimpleNamespace
from typing import Any

from perfectplay.model.move import Move
from perfectplay.search.programs.solvers.backwards import forced_result, result_backwards
from perfectplay.search.programs.solvers.depth_first import FAR, points, result, score, timed_result, wins
from perfectplay.search.programs.solvers.gains import INFINITE, margin_backwards, points_backwards
from perfectplay.search.programs.solvers.game import (
    DRAW,
    IS_PARTISAN,
    IS_SCORING,
    LOSS,
    MAY_DRAW,
    WIN,
    final_value,
    legal_moves,
    reduced,
    sign,
)
from perfectplay.search.programs.solvers.grundy import grundy_of_sum

IS_A_SUM = HAS_CYCLES = MEASURES = False
ASK = "score"
READS: frozenset[str] = frozenset()
"""The attributes that `answer` may read."""


def value_of(game: Any, state: Any, player: int) -> int:
    """Returns the value for the player to move."""
    if IS_A_SUM:
        return WIN if grundy_of_sum(game, state) else LOSS
    if HAS_CYCLES and IS_SCORING:
        return (1 if player == 1 else -1) * margin_backwards(game, reduced(game, state, player), player)
    mover = player if IS_PARTISAN else 1
    searched = reduced(game, state, mover)
    if HAS_CYCLES:
        return result_backwards(game, searched, mover)
    if IS_SCORING:
        return score(game, searched, mover, False)
    if MEASURES:
        return sign(timed_result(game, searched, mover))
    if MAY_DRAW:
        return result(game, searched, mover)
    return WIN if wins(game, searched, mover) else LOSS


def timed_value_of(game: Any, state: Any, player: int) -> int:
    if not MEASURES:
        return 0
    mover = player if IS_PARTISAN else 1
    searched = reduced(game, state, mover)
    return forced_result(game, searched, mover, DRAW) if HAS_CYCLES else timed_result(game, searched, mover)


def distance_of(game: Any, state: Any, player: int) -> int | None:
    timed = timed_value_of(game, state, player)
    return FAR - abs(timed) if timed else None


def worth_of(game: Any, move: Move, player: int) -> int:
    later = value_of(game, move.state, player if move.again else 3 - player)
    if HAS_CYCLES and IS_SCORING and abs(later) == INFINITE:
        return later if move.again else -later
    return move.gain + (later if move.again else -later)


def shown(margin: int) -> Any:
    if not IS_SCORING or ASK == "winner":
        return "P1" if margin > 0 else "P2" if margin < 0 else "draw"
    if HAS_CYCLES and abs(margin) == INFINITE:
        return "P1" if margin > 0 else "P2"
    return margin


def answer_of(game: Any, state: Any) -> Any:
    if ASK == "moves":
        return winning_moves(game, state)
    if ASK == "length":
        timed = timed_value_of(game, state, 1)
        return FAR - abs(timed) if timed else shown(value_of(game, state, 1))
    if ASK not in ("first", "second", "both"):
        return shown(value_of(game, state, 1))
    if HAS_CYCLES:
        margin = value_of(game, state, 1)
        if abs(margin) == INFINITE:
            return "P1" if margin > 0 else "P2"
        first, second = points_backwards(game, reduced(game, state, 1), margin)
    else:
        first, second = points(game, reduced(game, state, 1), 1, False)
    return first if ASK == "first" else second if ASK == "second" else (first, second)


def first_value(game: Any, state: Any) -> int:
    return value_of(game, state, 1)


def value_and_move(game: Any, state: Any) -> tuple[int, int, int]:
    """Returns the value, the place of the first best move if there is any move, and the value after that move."""
    value, place = value_of(game, state, 1), 0
    if final_value(game, state, 1) is None:
        for move in legal_moves(game, state, 1):
            later = value_of(game, move.state, 1 if move.again else 2)
            if move.gain + (later if move.again else -later) == value:
                return value, place, later
            place += 1
    assert place == 0  # Else a false `bound` has left no move with the value.
    return value, 0, 0


def winning_moves(game: Any, state: Any) -> int:
    count = 0
    if final_value(game, state, 1) is None:
        for move in legal_moves(game, state, 1):
            count += worth_of(game, move, 1) > 0
    return count


def solution(game: Any, state: Any) -> SimpleNamespace:
    return SimpleNamespace(
        answer=answer_of(game, state) if "answer" in READS else None,
        distance=distance_of(game, state, 1) if "distance" in READS else None,
        grundy=grundy_of_sum(game, state) if "grundy" in READS else None,
        best_move=first_of(line_from(game, state, True)) if "best_move" in READS else None,
        moves=all_advice(game, state) if "moves" in READS else None,
        line=line_from(game, state, False) if "line" in READS else None,
    )


def advice(game: Any, move: Move, player: int, margin: int, value: int) -> SimpleNamespace:
    """Describes a move, given the first player's lead so far and the value of the position."""
    worth = worth_of(game, move, player)
    later = distance_of(game, move.state, player if move.again else 3 - player)
    is_infinite = HAS_CYCLES and IS_SCORING and abs(worth) == INFINITE
    if "name" in READS:
        assert move.name
    return SimpleNamespace(
        player="P1" if player == 1 else "P2",
        name=move.name if "name" in READS else None,
        state=move.state,
        gain=move.gain,
        again=bool(move.again),
        answer=shown((0 if is_infinite else margin) + (worth if player == 1 else -worth)),
        distance=None if later is None else later + 1,
        best=worth == value,
    )


def all_advice(game: Any, state: Any) -> tuple[SimpleNamespace, ...]:
    described = []
    if final_value(game, state, 1) is None:
        value = value_of(game, state, 1)
        for move in legal_moves(game, state, 1):
            described.append(advice(game, move, 1, 0, value))
    return tuple(described)


def merit(game: Any, move: Move, player: int) -> tuple[int, int]:
    """Rates a move by its value, and then by a near end if it wins, or by a far one if it loses."""
    value, timed = worth_of(game, move, player), timed_value_of(game, move.state, player if move.again else 3 - player)
    return value, timed if move.again else -timed


def line_from(game: Any, state: Any, is_one_move: bool) -> tuple[SimpleNamespace, ...]:
    line: list[SimpleNamespace] = []
    player, margin, seen = 1, 0, set()
    while final_value(game, state, player) is None and (state, player) not in seen and not (line and is_one_move):
        seen.add((state, player))
        options = list(legal_moves(game, state, player))
        if not options:
            break
        merits = [merit(game, move, player) for move in options]
        move = options[merits.index(max(merits))]
        line.append(advice(game, move, player, margin, max(merits)[0]))
        margin += move.gain if player == 1 else -move.gain
        state, player = move.state, player if move.again else 3 - player
    return tuple(line)


def first_of(line: tuple[SimpleNamespace, ...]) -> SimpleNamespace | None:
    return line[0] if line else None


def as_tuples(value: Any) -> Any:
    """Turns the lists that `answer` passes to `solve` into tuples."""
    return tuple([as_row(item) for item in value]) if isinstance(value, (list, range)) else value


def as_row(value: Any) -> Any:
    return tuple(value) if isinstance(value, (list, range)) else value
