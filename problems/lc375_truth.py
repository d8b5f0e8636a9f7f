"""A table over intervals: the best guess, plus the dearer of the two sides."""

from functools import cache

SOURCE = "LeetCode 375, Guess Number Higher or Lower II"
KIND = "dp"
SECONDS = 2  # The judge publishes none.
SAMPLES = [("1\n10\n", "16\n"), ("1\n1\n", "0\n"), ("1\n2\n", "1\n")]


@cache
def _table():
    cost = [[0] * 202 for _ in range(202)]
    for low in range(200, 0, -1):
        for high in range(low + 1, 201):
            cost[low][high] = min(x + max(cost[low][x - 1], cost[x + 1][high]) for x in range(low, high + 1))
    return cost


def answer(n):
    return _table()[1][n]


def make(r, size):
    if size == "small":
        return {"n": r.randint(1, 20)}
    return {
        "n": r.randint(21, 100) if size == "medium" else r.choice((200, 199, r.randint(101, 200), r.randint(101, 200)))
    }


def write(n):
    return f"{n}\n"
