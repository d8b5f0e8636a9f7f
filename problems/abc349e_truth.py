"""Minimax over the 3^9 boards."""

from functools import cache

SOURCE = "AtCoder ABC349 E, Weighted Tic-Tac-Toe"
KIND = "dp"
SECONDS = 2
SAMPLES = [("0 0 0\n0 1 0\n0 0 0\n", "Takahashi\n"), ("-1 1 0\n-4 -2 -5\n-4 -1 -5\n", "Aoki\n")]


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    cells = sum(a, ())

    @cache
    def wins(mine, other):
        if any(other & line == line for line in (7, 56, 448, 73, 146, 292, 273, 84)):
            return False
        if mine | other == 511:
            return sum(x if mine >> i & 1 else -x for i, x in enumerate(cells)) > 0
        return any(not (mine | other) >> i & 1 and not wins(other, mine | 1 << i) for i in range(9))

    return "P1" if wins(0, 0) else "P2"


def make(r, size):
    top = {"small": 5, "medium": 1000, "full": 10**9}[size]
    while True:
        high = r.choice((top, 0, top // 3))
        a = tuple(tuple(r.randint(-top, high) for _ in range(3)) for _ in range(3))
        if sum(map(sum, a)) % 2:
            return {"a": a}


def write(a):
    return "".join(_line(row) for row in a)
