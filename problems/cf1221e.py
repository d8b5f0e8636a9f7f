"""Game With String (Codeforces 1221E): P1 turns a consecutive dots of s into X, and P2 turns b of them, where b < a.
Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / a b / s"
LIMITS = {
    "T": (1, 3 * 10**5),
    "a": (2, 3 * 10**5),
    "b": (1, "a-1"),
    "len(s)": (1, 3 * 10**5),
    "sum(len(s))": (1, 3 * 10**5),
}
ALPHABET = ".X"
SAY = ("YES", "NO")


def moves(s: str, *, a: int, b: int, player):
    width = a if player == 1 else b
    for i in range(len(s) - width + 1):
        if s[i : i + width] == "." * width:
            yield s[:i] + "X" * width + s[i + width :]
