"""Flip Game II (LeetCode 294): turn two adjacent pluses into minuses. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / s"
LIMITS = {"len(s)": (1, 60)}
ALPHABET = "+-"
SAY = ("true", "false")


def moves(s: str):
    return [s[:i] + "--" + s[i + 2 :] for i in range(len(s) - 1) if s[i : i + 2] == "++"]
