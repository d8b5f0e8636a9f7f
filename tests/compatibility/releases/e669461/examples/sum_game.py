"""Sum Game (LeetCode 1927): replace a ? by a digit. P2 wins if the two halves end with equal digit sums.

A state is all that matters of the string: the left sum minus the right, and the ? left in each half.
"""

FORMAT = 2
LAYOUT = "T / s"
LIMITS = {"len(s)": (2, 10**5)}
SAY = ("true", "false")
ALPHABET = "?0123456789"


def start(s: str):
    left, right = s[: len(s) // 2], s[len(s) // 2 :]
    gap = sum(map(int, left.replace("?", ""))) - sum(map(int, right.replace("?", "")))
    return gap, left.count("?"), right.count("?")


def outcome(gap, left, right, *, player):
    if left or right:
        return None
    return "win" if (gap == 0) == (player == 2) else "loss"


def moves(gap, left, right):
    for digit in range(10):
        if left:
            yield gap + digit, left - 1, right
        if right:
            yield gap - digit, left, right - 1


def valid(s):
    return len(s) % 2 == 0


def formula(s):
    gap, left, right = start(s)
    return 2 * gap != 9 * (right - left)
