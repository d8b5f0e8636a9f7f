"""The formula takes remainders as C does, and the far end of the limits is negative."""

FORMAT = 2
LIMITS = {"n": (-(3 * 10**9), 10**9)}


def moves(n: int):
    return [n - take for take in (1, 2) if n - take >= -(3 * 10**9)]


def formula(n):
    return n % 3 > 0 if n > -(10**9) else -(-n % 3) > 0
