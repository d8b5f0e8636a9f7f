"""Take 1, 3 or 4 stones. The `bound` is wrong: it changes answers above 100."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**9)}


def moves(n: int):
    return [n - t for t in (1, 3, 4) if t <= n]


def bound(n):
    return min(n, 100)
