"""Take 1, 3 or 4 from one of two heaps, or 2 from both."""


def moves(a: int, b: int):
    for k in (1, 3, 4):
        if k <= a:
            yield a - k, b
        if k <= b:
            yield a, b - k
    if a >= 2 and b >= 2:
        yield a - 2, b - 2
