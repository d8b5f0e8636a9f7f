"""AtCoder ARC137 C Distinct Numbers: lower the largest number to an unused non-negative one."""

import itertools


def moves(a: tuple[int, ...]):
    for x in range(a[-1]):
        if x not in a:
            yield tuple(sorted((*a[:-1], x)))


def valid(a):
    return len(a) >= 2 and a[0] >= 0 and a[-1] <= 10**9 and all(x < y for x, y in itertools.pairwise(a))


def formula(a):
    return a[-1] - a[-2] > 1 or (a[-1] - len(a)) % 2 == 0
