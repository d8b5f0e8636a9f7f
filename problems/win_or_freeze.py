"""Codeforces 150A Win or Freeze: write a non-trivial divisor; who cannot move wins."""

STUCK = "win"


def moves(q: int):
    d = 2
    while d * d <= q:
        if q % d == 0:
            yield d
            yield q // d
        d += 1


def valid(q):
    return 1 <= q <= 10**13


def formula(q):
    c, d = 0, 2
    while d * d <= q and c < 2:
        if q % d == 0:
            q //= d
            c += 1
        else:
            d += 1
    return c + (q > 1) != 2
