"""Ticket Game (Codeforces 1215D): replace a ? by a digit, until none is left. P2 wins if the two halves then have equal
sums."""

FORMAT = 2
LAYOUT = "n / s[n]"
LIMITS = {"n": (2, 2 * 10**5)}
SAY = ("Monocarp", "Bicarp")
ALPHABET = "0123456789?"


def outcome(s):
    if "?" in s:
        return None
    half = len(s) // 2
    return "P2" if sum(map(int, s[:half])) == sum(map(int, s[half:])) else "P1"


def moves(s: str):
    for i, c in enumerate(s):
        if c == "?":
            for digit in "0123456789":
                yield s[:i] + digit + s[i + 1 :]


def valid(s):
    return len(s) % 2 == 0 and s.count("?") % 2 == 0
