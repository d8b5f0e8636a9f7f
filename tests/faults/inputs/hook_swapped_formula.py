FORMAT = 2
LIMITS = {"a": (0, 10**9), "b": (0, 10**9)}


def moves(a: int, b: int):
    if a:
        yield a - 1, b
    for t in (1, 2):
        if t <= b:
            yield a, b - t


def formula(b, a):
    return b % 2 != a % 3
