"""Codeforces 1382B: remove stones from the first non-empty pile."""


def moves(a: tuple[int, ...]):
    if a:
        yield a[1:]
        for left in range(1, a[0]):
            yield (left, *a[1:])


def valid(a):
    return len(a) >= 1 and min(a) >= 1


def formula(a):
    k = 0
    while k < len(a) and a[k] == 1:
        k += 1
    return k % 2 == 1 if k == len(a) else k % 2 == 0
