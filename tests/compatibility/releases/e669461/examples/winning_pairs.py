"""Number Game (Google Code Jam 2010): take a positive multiple of one number from the other, keeping it above 0.

Who cannot move loses. The judge asks how many pairs, with a in a1..a2 and b in b1..b2, P1 wins.
"""

FORMAT = 2
LAYOUT = "T / a1 a2 b1 b2"
LIMITS = {"T": (1, 100), "a1": (1, 10**6), "a2": ("a1", 10**6), "b1": (1, 10**6), "b2": ("b1", 10**6)}
PREFIX = "Case #{case}: "


def start(a1: int, a2: int, b1: int, b2: int):
    return a1, b1


def moves(a, b):
    small, large = min(a, b), max(a, b)
    for left in range(large % small or small, large, small):
        yield small, left


def answer(solve, a1, a2, b1, b2):
    return sum(solve(a, a, b, b).answer == "P1" for a in range(a1, a2 + 1) for b in range(b1, b2 + 1))
