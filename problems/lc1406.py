"""Stone Game III (LeetCode 1406): take the first one, two or three stones of a row and score their values. The larger
total wins."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"n": (1, 5 * 10**4), "a": (-1000, 1000)}
SAY = ("Alice", "Bob", "Tie")
SCORING = True
ASK = "winner"


def moves(a: tuple[int, ...]):
    for k in range(1, min(3, len(a)) + 1):
        yield Move(a[k:], gain=sum(a[:k]))
