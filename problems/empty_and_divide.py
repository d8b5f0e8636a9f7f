"""Empty and Divide: empty one of two boxes, and share the other's stones between both, leaving neither empty."""


def moves(a: int, b: int):
    for size in (a, b):
        for k in range(1, size // 2 + 1):
            yield k, size - k


def valid(a, b):
    return min(a, b) > 0


def formula(a, b):
    return a * b % 2 == 0
