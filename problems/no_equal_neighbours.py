"""AtCoder ABC048 D: remove an inner character, unless that makes equal neighbours."""

import itertools


def moves(s: str):
    for i in range(1, len(s) - 1):
        if s[i - 1] != s[i + 1]:
            yield s[:i] + s[i + 1 :]


def valid(s):
    return len(s) >= 3 and all(x != y for x, y in itertools.pairwise(s))


def formula(s):
    return (len(s) % 2 == 1) != (s[0] == s[-1])
