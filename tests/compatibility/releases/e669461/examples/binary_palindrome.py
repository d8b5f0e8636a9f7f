"""Palindrome Game, hard version (Codeforces 1527B2): pay 1 to turn a 0 into a 1, or reverse the string for free.

Reversing is allowed only if the string is no palindrome and the last move was no reversal. Once all digits
are 1, who has paid less wins.
"""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / s[n]"
LIMITS = {"T": (1, 1000), "n": (1, 1000)}
SAY = ("ALICE", "BOB", "DRAW")
SCORING = True
ASK = "winner"
ALPHABET = "01"


def start(s: str):
    return s, False


def moves(s, just_reversed):
    for i, digit in enumerate(s):
        if digit == "0":
            yield Move((s[:i] + "1" + s[i + 1 :], False), gain=-1, name=f"pay for digit {i + 1}")
    if s != s[::-1] and not just_reversed:
        yield Move((s[::-1], True), name="reverse")


def valid(s):
    return "0" in s


def formula(s):
    zeros = s.count("0")
    if s == s[::-1]:
        return zeros % 2 == 1 and zeros > 1
    return "draw" if zeros == 2 and len(s) % 2 == 1 and s[len(s) // 2] == "0" else "P1"
