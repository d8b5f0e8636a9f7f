"""Codeforces 1396B: take one stone, not from the pile chosen on the previous turn."""


def start(a: tuple[int, ...]):
    return a, -1


def moves(a, last):
    for i, x in enumerate(a):
        if x and i != last:
            yield (*a[:i], x - 1, *a[i + 1 :]), i


def valid(a):
    return 1 <= len(a) <= 100 and all(1 <= x <= 100 for x in a)


def formula(a):
    return 2 * max(a) > sum(a) or sum(a) % 2 == 1
