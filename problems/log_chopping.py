"""Codeforces 1672A Log Chopping: cut a log into two."""


def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        for y in range(1, x // 2 + 1):
            yield (*a[:i], y, x - y, *a[i + 1 :])


def parts(a):
    return [(x,) for x in a]


def valid(a):
    return 1 <= len(a) <= 50 and all(1 <= x <= 50 for x in a)


def formula(a):
    return (sum(a) - len(a)) % 2
