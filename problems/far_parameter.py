"""The formula is wrong for one value of the parameter."""

FORMAT = 2
LIMITS = {"n": (0, 10**18), "k": (1, 10**9)}


def moves(n: int, *, k: int):
    return range(max(0, n - k - (k == 123_456_789)), n)


def formula(n, *, k):
    return n % (k + 1) != 0
