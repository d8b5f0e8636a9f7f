"""One more move, at 3 * 10^12 alone."""

FORMAT = 2


def moves(n: int):
    for take in (1, 2):
        if take <= n:
            yield n - take
    if n == 3 * 10**12:
        yield 0


def formula(n):
    return n % 3 != 0
