"""Constrained Nim 2 (AtCoder ABC297 G): take from l to h stones from one pile. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n l h / a[n]"
LIMITS = {"n": (1, 2 * 10**5), "l": (1, 10**9), "h": ("l", 10**9), "a": (1, 10**9)}
SAY = ("First", "Second")


def moves(a: tuple[int, ...], *, l: int, h: int):
    for i, size in enumerate(a):
        for take in range(l, min(h, size) + 1):
            yield a[:i] + (size - take,) + a[i + 1 :]
