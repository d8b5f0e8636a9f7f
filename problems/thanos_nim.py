"""Codeforces 1147C Thanos Nim: take stones from exactly half of the piles."""

from itertools import combinations, product


def moves(a: tuple[int, ...]):
    for pick in combinations(range(len(a)), len(a) // 2):
        for left in product(*(range(a[i]) for i in pick)):
            b = list(a)
            for i, v in zip(pick, left, strict=False):
                b[i] = v
            yield tuple(b)


def canonical(a):
    return tuple(sorted(a))


def valid(a):
    return 2 <= len(a) <= 50 and len(a) % 2 == 0 and all(1 <= x <= 50 for x in a)


def formula(a):
    return a.count(min(a)) <= len(a) // 2
