"""Squares and a Piece (AtCoder ARC038 B): a piece starts at the top left. Move it one cell down, right or down and
right, to a cell that is not #. Who cannot move loses."""

from perfectplay import Grid

FORMAT = 2
LAYOUT = "h w / grid[h]"
LIMITS = {"h": (1, 100), "w": (1, 100)}
SAY = ("First", "Second")
ALPHABET = ".#"


def start(*, grid: Grid):
    return 0, 0


def moves(y, x, *, grid):
    for i, j in ((y + 1, x), (y + 1, x + 1), (y, x + 1)):
        if i < len(grid) and j < len(grid[0]) and grid[i][j] == ".":
            yield i, j


def valid(*, grid):
    return grid[0][0] == "."
