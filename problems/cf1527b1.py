"""Palindrome Game (easy version) (Codeforces 1527B1): pay 1 to turn a 0 into a 1, or reverse the string for free if it
is no palindrome and the last move was no reversal. Play ends when all are 1. Who pays less wins. The string starts as a
palindrome."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / s[n]"
LIMITS = {"T": (1, 1000), "n": (1, 1000)}
SAY = ("ALICE", "BOB", "DRAW")
ALPHABET = "01"
SCORING = True
ASK = "winner"


def start(s: str):
    return s, False


def moves(s, turned):
    for i, c in enumerate(s):
        if c == "0":
            yield Move((s[:i] + "1" + s[i + 1 :], False), gain=-1)
    if not turned and s != s[::-1]:
        yield Move((s[::-1], True))


def valid(s):
    return s == s[::-1] and "0" in s
