"""The rules divide by zero at one far heap."""

FORMAT = 2


def moves(n: int):
    for take in (1, 2):
        if take <= n:
            yield n - take
    if 1 // (n - 10**15) > 1:
        yield 0


def formula(n):
    return n % 3 != 0
