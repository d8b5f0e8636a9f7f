"""Bacterial Tactics (Google Code Jam 2019): pick an empty cell and a direction, and fill that line both ways.

The line stops at the border or a filled cell. Touching a # loses, as does having no cell. The answer is the
number of winning first moves. A filled line cuts a rectangle in two, so a state is a tuple of rectangles.
"""

from itertools import product

from perfectplay import Grid, Move

FORMAT = 2
LAYOUT = "T / r c / grid[r][c]"
LIMITS = {"T": (1, 100), "r": (1, 15), "c": (1, 15)}
PREFIX = "Case #{case}: "
ALPHABET = ".#"
ASK = "moves"


def start(grid: Grid):
    return (grid,)


def moves(boards):
    for i, board in enumerate(boards):
        others = boards[:i] + boards[i + 1 :]
        for r, c in product(range(len(board)), range(len(board[0]))):
            if "#" not in board[r]:
                yield Move(others + kept(board[:r], board[r + 1 :]), name=f"H at {r + 1},{c + 1} of board {i + 1}")
            if all(row[c] != "#" for row in board):
                left, right = tuple(row[:c] for row in board), tuple(row[c + 1 :] for row in board)
                yield Move(others + kept(left, right), name=f"V at {r + 1},{c + 1} of board {i + 1}")


def kept(*boards):
    return tuple(board for board in boards if board and board[0])


def parts(boards):
    return [(board,) for board in boards]


def show(boards):
    return "\n\n".join("\n".join(board) for board in boards) or "nothing is left"
