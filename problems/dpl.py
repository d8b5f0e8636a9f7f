"""Deque (AtCoder Educational DP L): take the first or the last number and score it. The answer is P1's points minus
P2's."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 3000), "a": (1, 10**9)}
SCORING = True


def moves(a: tuple[int, ...]):
    if a:
        yield Move(a[1:], gain=a[0])
        yield Move(a[:-1], gain=a[-1])
