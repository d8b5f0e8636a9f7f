"""Bacterial Tactics (Google Code Jam 2019): pick an empty cell and a direction, and fill that line both ways.

The line stops at the border or a filled cell. Touching a # loses, as does having no cell. The answer is the
number of winning first moves. A filled line cuts a rectangle in two, so a state is the rectangles that are left:
each is its first row, the row below it, its first column, and the column past it.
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
    return grid, ((0, len(grid), 0, len(grid[0])),)


def moves(grid, boxes):
    for i, (top, bottom, left, right) in enumerate(boxes):
        others = boxes[:i] + boxes[i + 1 :]
        for r, c in product(range(top, bottom), range(left, right)):
            if "#" not in grid[r][left:right]:
                halves = kept((top, r, left, right), (r + 1, bottom, left, right))
                yield Move((grid, others + halves), name=f"H at {r + 1},{c + 1}")
            if all(row[c] != "#" for row in grid[top:bottom]):
                halves = kept((top, bottom, left, c), (top, bottom, c + 1, right))
                yield Move((grid, others + halves), name=f"V at {r + 1},{c + 1}")


def kept(*boxes):
    return tuple(box for box in boxes if box[0] < box[1] and box[2] < box[3])


def parts(grid, boxes):
    return [(grid, (box,)) for box in boxes]


def canonical(grid, boxes):
    return tuple(tuple(row[left:right] for row in grid[top:bottom]) for top, bottom, left, right in boxes)


def show(grid, boxes):
    free = {cell for top, bottom, left, right in boxes for cell in product(range(top, bottom), range(left, right))}
    cells = product(range(len(grid)), range(len(grid[0])))
    return Grid(grid, marks={cell: "B" for cell in cells if cell not in free})
