"""Grundy's game: split a heap in two unequal heaps."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 10**5), "n": (1, 10**6)}


def start(n: int):
    return (n,)


def moves(heaps):
    for i, h in enumerate(heaps):
        for a in range(1, (h + 1) // 2):
            yield tuple(sorted(heaps[:i] + heaps[i + 1 :] + (a, h - a)))
