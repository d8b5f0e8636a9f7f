"""Parameters: take 1, 2 or k."""

FORMAT = 2
LIMITS = {"n": (0, 10**9), "k": (3, 10**9)}


def moves(n: int, *, k: int):
    return [n - take for take in (1, 2, k) if take <= n]


def formula(n, *, k):
    if k % 3:
        return n % 3 != 0
    return n % (k + 1) % 3 != 0 or n % (k + 1) == k
