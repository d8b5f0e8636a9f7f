"""Chip Game (Codeforces 1719A): a chip starts in the lower left corner of an n by m board. Move it an odd number of
cells up, or an odd number of cells right. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n m"
LIMITS = {"T": (1, 10**4), "n": (1, 10**9), "m": (1, 10**9)}
SAY = ("Burenka", "Tonya")


def start(*, n: int, m: int):
    return 1, 1


def moves(row, column, *, n, m):
    for step in range(1, n - row + 1, 2):
        yield row + step, column
    for step in range(1, m - column + 1, 2):
        yield row, column + step
