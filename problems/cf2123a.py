"""Blackboard Game (Codeforces 2123A): the board holds 0..n-1. In each round Alice erases some a, and then Bob some b
with a + b = 3 modulo 4. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 100)}
SAY = ("Alice", "Bob")


def start(n: int):
    return frozenset(range(n)), None


def moves(board, a):
    if a is None:
        return [(board - {x}, x) for x in board]
    return [(board - {b}, None) for b in board if (a + b) % 4 == 3]
