"""Take any number up to 10^9, which looks like any number."""

FORMAT = 2


def moves(n: int):
    return range(max(0, n - 10**9), n)


def formula(n):
    return n > 0
