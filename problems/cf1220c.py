"""Substring Game in the Lesson (Codeforces 1220C): start with l = r = k. Widen [l, r] so that the substring becomes
lexicographically smaller. Who cannot move loses. The answer is the winner for every k."""

FORMAT = 2
LAYOUT = "s"
LIMITS = {"len(s)": (1, 5 * 10**5)}
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
SAY = ("Ann", "Mike")


def start(*, s: str, k: int = 0):
    return k, k


def moves(left, r, *, s):
    for l2 in range(left + 1):
        for r2 in range(r, len(s)):
            if s[l2 : r2 + 1] < s[left : r + 1]:
                yield l2, r2


def answer(solve, *, s):
    return "\n".join("Ann" if solve(k=k).answer == "P1" else "Mike" for k in range(len(s)))
