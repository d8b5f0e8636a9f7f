"""Permutation Game (Codeforces 1772E): all elements start red. Rearrange the blue ones, paint one blue, or skip.
P1 wins once the permutation ascends, P2 once it descends. Endless play is a tie."""

from itertools import permutations

from perfectplay import Permutation

FORMAT = 2
LAYOUT = "T / n / p[n]"
LIMITS = {"T": (1, 10**5), "n": (3, 5 * 10**5), "sum(n)": (3, 5 * 10**5)}
SAY = ("First", "Second", "Tie")


def start(p: Permutation):
    return p, frozenset()


def outcome(p, blue):
    if list(p) == sorted(p):
        return "P1"
    if list(p) == sorted(p, reverse=True):
        return "P2"
    return None


def moves(p, blue):
    yield p, blue
    for i in range(len(p)):
        if i not in blue:
            yield p, blue | {i}
    places = sorted(blue)
    for order in permutations(p[i] for i in places):
        q = list(p)
        for i, value in zip(places, order, strict=False):
            q[i] = value
        yield tuple(q), blue


def valid(p):
    return list(p) != sorted(p) and list(p) != sorted(p, reverse=True)
