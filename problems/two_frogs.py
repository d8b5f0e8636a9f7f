"""Codeforces 2055A: two frogs on n lilypads jump one step, never onto each other."""


def moves(a: int, b: int, *, n: int):
    for t in (a - 1, a + 1):
        if 1 <= t <= n and t != b:
            yield b, t


def valid(a, b, *, n):
    return 2 <= n <= 100 and 1 <= a <= n and 1 <= b <= n and a != b


def formula(a, b):
    return (a - b) % 2 == 0
