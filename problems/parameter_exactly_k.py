"""Parameters: take exactly k."""

FORMAT = 2
LIMITS = {"n": (1, 10**18), "k": (1, "n")}


def moves(n: int, *, k: int):
    return [n - k] if n >= k else []


def formula(n, *, k):
    return n // k % 2 == 1
