"""Take 1 or 2 stones. Who faces `goal` stones or fewer loses."""

FORMAT = 2


def moves(n: int, *, goal: int = 0):
    return [n - t for t in (1, 2) if t <= n]


def outcome(n, goal=0):
    return "loss" if n <= goal else None
