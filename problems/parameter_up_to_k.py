"""Parameters: take from 1 to k."""

FORMAT = 2
LIMITS = {"n": (0, 10**18), "k": (1, 10**18)}


def moves(n: int, *, k: int):
    for take in range(1, min(n, k) + 1):
        yield n - take


def formula(n, *, k):
    return n % (k + 1) != 0
