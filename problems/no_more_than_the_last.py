"""Take stones from one heap: not all at first, then no more than the last take."""


def start(n: int):
    return n, n - 1


def moves(n, most):
    for k in range(1, most + 1):
        yield n - k, min(k, n - k)


def valid(n):
    return n > 0


def formula(n):
    return n & (n - 1) != 0
