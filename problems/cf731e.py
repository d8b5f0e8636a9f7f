"""Funny Game (Codeforces 731E): replace the first two or more numbers of a row by their sum, and score that sum.
Play ends with one number left. The answer is P1's points minus P2's."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (2, 200000), "a": (-10000, 10000)}
SCORING = True


def moves(a: tuple[int, ...]):
    for k in range(2, len(a) + 1):
        total = sum(a[:k])
        yield Move((total, *a[k:]), gain=total)
