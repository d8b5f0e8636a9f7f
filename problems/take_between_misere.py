"""HDU 2897: take p..q coins, or all if fewer than p are left; who takes the last loses."""

STUCK = "win"
LAYOUT = "n p q"


def moves(n: int, *, p: int, q: int):
    if 0 < n < p:
        yield 0
    for t in range(p, min(q, n) + 1):
        yield n - t


def valid(n, *, p, q):
    return 1 <= n <= 65536 and 1 <= p <= q <= 65536


def formula(n, *, p, q):
    return not 1 <= n % (p + q) <= p
