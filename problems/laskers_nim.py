"""HDU 3032 Nim or not Nim: take from a heap or split it in two."""


def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        for y in range(x):
            yield (*a[:i], y, *a[i + 1 :])
        for y in range(1, x // 2 + 1):
            yield (*a[:i], y, x - y, *a[i + 1 :])


def parts(a):
    return [(x,) for x in a]


def valid(a):
    return 1 <= len(a) <= 10**6 and all(1 <= x < 2**31 for x in a)


def formula(a):
    g = 0
    for x in a:
        g ^= x - 1 if x % 4 == 0 else x + 1 if x % 4 == 3 else x
    return g != 0
