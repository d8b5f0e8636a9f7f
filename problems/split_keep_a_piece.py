"""Splitting: cut a bar of a by b into halves of whole size, and keep one."""

FORMAT = 2
LIMITS = {"a": (1, 10**6), "b": (1, 10**6)}


def moves(a: int, b: int):
    if a % 2 == 0:
        yield a // 2, b
    if b % 2 == 0:
        yield a, b // 2


def formula(a, b):
    return ((a & -a).bit_length() + (b & -b).bit_length()) % 2 == 1
