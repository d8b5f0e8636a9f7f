"""Permutation Game (Codeforces 1033C): move a token from cell i to a cell j with a larger number, at a distance that is
a multiple of a[i]. Who cannot move loses. The answer is the winner, A or B, for each first cell."""

from perfectplay import Permutation

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 10**5)}


def start(*, a: Permutation, first: int = 0):
    return first


def moves(i, *, a):
    for j in range(len(a)):
        if a[j] > a[i] and (j - i) % a[i] == 0:
            yield j


def answer(solve, *, a):
    return "".join("A" if solve(first=i).answer == "P1" else "B" for i in range(len(a)))
