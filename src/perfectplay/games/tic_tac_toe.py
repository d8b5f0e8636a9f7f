"""Tic-tac-toe: mark the cells of a 3 by 3 board by turns, and be first to three in a line.

The board is nine cells, row by row: x, o, or . for an empty one. x starts, and P1 is whoever is to move.
A full board with no line is a draw. There is no formula: search answers.
"""

from collections.abc import Iterator
from itertools import combinations

from perfectplay.model.annotations import Grid
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

FORMAT = 2

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_CELL_NAMES = ("top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right")


def start(board: str = ".........") -> str:
    return board.lower().replace("/", "")


def outcome(board: str) -> str | None:
    if _has_line(board, "x") or _has_line(board, "o"):
        return "loss"
    return None if "." in board else "draw"


def moves(board: str) -> Iterator[Move]:
    mark = _to_move(board)
    for at, cell in enumerate(board):
        if cell == ".":
            yield Move(board[:at] + mark + board[at + 1 :], name=f"{mark} {_CELL_NAMES[at]}")


def canonical(board: str) -> str:
    """The least of the board's eight images: four rotations, and each of them upside down."""
    rotations = [board]
    for _ in range(3):
        rotations.append(_rotated(rotations[-1]))
    reflections = [rotation[6:] + rotation[3:6] + rotation[:3] for rotation in rotations]
    return min(rotations + reflections)


def valid(board: str) -> bool:
    return _fault(board) is None


def cases(size: int) -> Iterator[Case]:
    for marked in combinations(range(len(_CELL_NAMES)), size):
        for noughts in combinations(marked, size // 2):
            cells = ["."] * len(_CELL_NAMES)
            for at in marked:
                cells[at] = "o" if at in noughts else "x"
            yield {"board": "".join(cells)}


def _rotated(board: str) -> str:
    """A quarter turn clockwise: each column, read upwards, becomes a row."""
    return board[6::-3] + board[7::-3] + board[8::-3]


def _to_move(board: str) -> str:
    return "x" if board.count("x") == board.count("o") else "o"


def _has_line(board: str, mark: str) -> bool:
    return any(board[first] == board[second] == board[third] == mark for first, second, third in _LINES)


def _fault(board: str) -> InputError | None:
    cells = start(board)
    if len(cells) != len(_CELL_NAMES) or cells.strip("xo."):
        return InputError(f"{brief(board)} is no board: type nine cells, each x, o or ., as in x../.o./...", "board")
    turns_alternated = cells.count("x") - cells.count("o") in (0, 1)
    if not turns_alternated or _has_line(cells, _to_move(cells)):
        return InputError(f"{brief(board)} cannot arise: x starts, turns alternate, and a line ends the game", "board")
    return None


def _show(board: str) -> str:
    return f"{board[:3]}/{board[3:6]}/{board[6:]}"


def _draw(board: str) -> Grid:
    return Grid(_show(board).split("/"))


def _ending(board: str) -> str:
    lines = [f"{mark} has three in a line." for mark in "xo" if _has_line(board, mark)]
    return lines[0] if lines else "The board is full."


EXPERT = Expert(example=".../.../...", fault=_fault, show=_show, draw=_draw, ending=_ending)
