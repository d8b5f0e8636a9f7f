"""Piles of Pebbles (AtCoder ARC143 C): choose one or more piles, and remove x pebbles from each if you are P1, or y if
you are P2. A chosen pile must have that many. Who cannot move loses."""

from itertools import product

FORMAT = 2
LAYOUT = "n x y / a[n]"
LIMITS = {"n": (1, 2 * 10**5), "x": (1, 10**9), "y": (1, 10**9), "a": (1, 10**9)}
SAY = ("First", "Second")


def moves(a: tuple[int, ...], *, x: int, y: int, player):
    take = x if player == 1 else y
    for after in product(*[(pile - take, pile) if pile >= take else (pile,) for pile in a]):
        if after != a:
            yield after
