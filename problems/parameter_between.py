"""Parameters: take from p to q."""

FORMAT = 2
LIMITS = {"n": (0, 10**9), "p": (1, 10**9), "q": ("p", 10**9)}


def moves(n: int, *, p: int, q: int):
    return [n - take for take in range(p, min(n, q) + 1)]


def formula(n, *, p, q):
    return n % (p + q) >= p
