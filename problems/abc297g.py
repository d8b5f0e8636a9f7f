"""Constrained Nim 2 (AtCoder ABC297 G): take from least to most stones from one pile. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n least most / a[n]"
LIMITS = {"n": (1, 2 * 10**5), "least": (1, 10**9), "most": ("least", 10**9), "a": (1, 10**9)}
SAY = ("First", "Second")


def moves(a: tuple[int, ...], *, least: int, most: int):
    for i, size in enumerate(a):
        for take in range(least, min(most, size) + 1):
            yield (*a[:i], size - take, *a[i + 1 :])
