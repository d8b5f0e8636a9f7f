"""Tokitsukaze, CSL and Stone Game (Codeforces 1191D): take one stone from a pile. A player loses who cannot move, or
after whose move two piles are equal, even empty ones."""

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 10**5), "a": (0, 10**9)}
SAY = ("sjfnb", "cslnb")


def moves(a: tuple[int, ...]):
    for i, size in enumerate(a):
        after = (*a[:i], size - 1, *a[i + 1 :])
        if size and len(set(after)) == len(after):
            yield after
