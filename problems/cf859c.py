"""Pie Rules (Codeforces 859C): the holder of a token gives the next slice to one player and the token to the other.
Bob, P1, holds it first. The answer is Alice's total, then Bob's."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 50), "a": (1, 10**5)}
SCORING = True


def moves(a: tuple[int, ...]):
    if a:
        yield Move(a[1:], gain=a[0])
        yield Move(a[1:], gain=-a[0], again=True)


def answer(solve, a):
    total, lead = sum(a), solve(a).answer
    return (total - lead) // 2, (total + lead) // 2
