"""Irrefutable Outcome (Google Code Jam to I/O 2021): delete your own letter, I for P1 and O for P2, from either end.

Who cannot move loses. The winner scores 1 more than the letters that are left, and so hurries.
The judge asks for the winner and the score.
"""

FORMAT = 2
LAYOUT = "T / s"
LIMITS = {"T": (1, 100), "len(s)": (2, 100)}
SAY = ("I", "O")
PREFIX = "Case #{case}: "
ALPHABET = "IO"


def moves(s: str, *, player):
    letter = "I" if player == 1 else "O"
    if s.startswith(letter):
        yield s[1:]
    if s.endswith(letter):
        yield s[:-1]


def answer(solve, s):
    game = solve(s)
    return game.answer, len(s) - game.distance + 1
