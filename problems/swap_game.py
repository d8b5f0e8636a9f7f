"""Codeforces 1747C: if a1 = 0 you lose; else decrease a1 and swap it with another element."""


def moves(a: tuple[int, ...]):
    if a[0] == 0:
        return
    for i in range(1, len(a)):
        b = list(a)
        b[0] -= 1
        b[0], b[i] = b[i], b[0]
        yield tuple(b)


def valid(a):
    return len(a) >= 2 and min(a) >= 1


def formula(a):
    return a[0] > min(a)
