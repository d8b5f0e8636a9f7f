"""Take 1 to p stones."""

FORMAT = 2


def moves(n: int, *, p: int):
    return [n - t for t in range(1, min(n, p) + 1)]


def valid(p):
    return 1 <= p <= 3


def formula(n, *, p):
    return n % (p + 1) != 0 if n <= 3 else True
