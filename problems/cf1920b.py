"""Summation Game (Codeforces 1920B): Alice removes at most k numbers of a. Then Bob multiplies at most x of the rest
by -1. The score is the sum of the list, which Alice wants large and Bob small."""

from itertools import combinations

FORMAT = 2
LAYOUT = "T / n k x / a[n]"
LIMITS = {
    "T": (1, 10**4),
    "n": (1, 2 * 10**5),
    "k": (1, "n"),
    "x": (1, "n"),
    "a": (1, 1000),
    "sum(n)": (1, 2 * 10**5),
}
SCORING = True


def start(a: tuple[int, ...]):
    return a, 0


def outcome(a, turns):
    return sum(a) if turns == 2 else None


def moves(a, turns, *, k: int, x: int):
    for count in range((k if turns == 0 else x) + 1):
        for chosen in combinations(range(len(a)), count):
            if turns == 0:
                yield tuple(value for i, value in enumerate(a) if i not in chosen), 1
            else:
                yield tuple(-value if i in chosen else value for i, value in enumerate(a)), 2
