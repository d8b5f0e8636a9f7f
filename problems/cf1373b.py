"""01 Game (Codeforces 1373B): delete two adjacent different characters of a binary string. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / s"
LIMITS = {"T": (1, 1000), "len(s)": (1, 100)}
SAY = ("DA", "NET")
ALPHABET = "01"


def moves(s: str):
    for i in range(len(s) - 1):
        if s[i] != s[i + 1]:
            yield s[:i] + s[i + 2 :]
