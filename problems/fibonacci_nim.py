"""HDU 2516 Fibonacci Nim: not all at first, then at most twice the last take."""


def start(n: int):
    return n, n - 1


def moves(n, most):
    for t in range(1, min(n, most) + 1):
        yield n - t, min(2 * t, n - t)


def valid(n):
    return 2 <= n < 2**31


def formula(n):
    a, b = 1, 2
    while b < n:
        a, b = b, a + b
    return b != n
