"""Only P2 has one more move, far out."""

FORMAT = 2


def moves(n: int, *, player):
    yield from [n - take for take in (1, 2) if take <= n]
    if player == 2 and n == 3 * 10**12:
        yield 0


def formula(n):
    return n % 3 != 0
