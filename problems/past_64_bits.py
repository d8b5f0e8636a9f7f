"""One more move, past 2^70."""

FORMAT = 2


def moves(n: int):
    for take in (1, 2):
        if take <= n:
            yield n - take
    if n > 2**70:
        yield n - 3


def formula(n):
    return n % 3 != 0
