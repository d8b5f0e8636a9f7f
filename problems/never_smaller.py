"""Codeforces 1990A Submission Bait: take an element at least as large as the last one taken."""

from collections import Counter


def start(a: tuple[int, ...]):
    return tuple(sorted(a)), 0


def moves(a, mx):
    for i, x in enumerate(a):
        if x >= mx:
            yield a[:i] + a[i + 1 :], x


def valid(a):
    return 2 <= len(a) <= 50 and all(1 <= x <= len(a) for x in a)


def formula(a):
    return any(c % 2 for c in Counter(a).values())
