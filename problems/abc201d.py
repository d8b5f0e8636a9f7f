"""Game in Momotetsu World (AtCoder ABC201 D): a piece starts at the top left, and is moved by turns one cell right or
down. The mover gains a point on a + and loses one on a -. When it cannot move, the larger total wins."""

from perfectplay import Grid, Move

FORMAT = 2
LAYOUT = "h w / grid[h]"
LIMITS = {"h": (1, 2000), "w": (1, 2000)}
ALPHABET = "+-"
SAY = ("Takahashi", "Aoki", "Draw")
SCORING = True
ASK = "winner"


def start(*, grid: Grid):
    return 0, 0


def moves(row, column, *, grid):
    for y, x in ((row + 1, column), (row, column + 1)):
        if y < len(grid) and x < len(grid[0]):
            yield Move((y, x), gain=1 if grid[y][x] == "+" else -1)
