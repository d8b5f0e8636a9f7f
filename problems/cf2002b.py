"""Removals Game (Codeforces 2002B): Alice has the permutation a and Bob has b. By turns, each removes the first or the
last number of their own, until both have one left. Bob wins if those are equal, and Alice otherwise."""

from perfectplay import Permutation

FORMAT = 2
LAYOUT = "T / n / a[n] / b[n]"
LIMITS = {"T": (1, 10**4), "n": (1, 3 * 10**5), "a": (1, "n"), "b": (1, "n"), "sum(n)": (1, 3 * 10**5)}
SAY = ("Alice", "Bob")


def outcome(a, b):
    if len(a) == len(b) == 1:
        return "P2" if a == b else "P1"
    return None


def moves(a: Permutation, b: Permutation, *, player):
    if player == 1:
        yield a[1:], b
        yield a[:-1], b
    else:
        yield a, b[1:]
        yield a, b[:-1]
