"""Stone Game VII (LeetCode 1690): remove the first or the last stone and score the sum of those left. The answer is
P1's points minus P2's."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"n": (2, 1000), "a": (1, 1000)}
SCORING = True


def moves(a: tuple[int, ...]):
    if a:
        for rest in (a[1:], a[:-1]):
            yield Move(rest, gain=sum(rest))
