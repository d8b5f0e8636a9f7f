"""Binary String Battle (Codeforces 2123D): Alice sets any k characters to 0, and Bob any k consecutive ones to 1.
Alice wins if the string is ever all zeros, and Bob if it never is."""

from itertools import combinations

FORMAT = 2
LAYOUT = "T / n k / s[n]"
LIMITS = {"T": (1, 10**4), "n": (2, 2 * 10**5), "k": (1, "n-1"), "sum(n)": (2, 2 * 10**5)}
ALPHABET = "01"
SAY = ("Alice", "Bob")
ENDLESS = "P2"


def outcome(s):
    return None if "1" in s else "P1"


def moves(s: str, *, k: int, player):
    if player == 1:
        for picked in combinations(range(len(s)), k):
            yield "".join("0" if i in picked else c for i, c in enumerate(s))
    else:
        for i in range(len(s) - k + 1):
            yield s[:i] + "1" * k + s[i + k :]
