"""Tokitsukaze, CSL and Stone Game (Codeforces 1190B): take one stone, leaving no two heaps equal.

Empty heaps count too, and the start may hold equal heaps. Who has no such move loses.
"""

from collections import Counter

FORMAT = 2
LAYOUT = "n / heaps[n]"
LIMITS = {"n": (1, 10**5), "heaps": (0, 10**9)}
SAY = ("sjfnb", "cslnb")


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        after = (*heaps[:i], size - 1, *heaps[i + 1 :])
        if size > 0 and len(set(after)) == len(after):
            yield after


def canonical(heaps):
    return tuple(sorted(heaps))


def formula(heaps):
    counts, n = Counter(heaps), len(heaps)
    stuck = n - len(counts) > 1 or any(counts[size] > 1 and (size == 0 or size - 1 in counts) for size in counts)
    return not stuck and (sum(heaps) - n * (n - 1) // 2) % 2 == 1
