"""Grundy's Game (CSES 2207): split one heap into two non-empty heaps of different sizes. The last move wins."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 10**5), "n": (1, 10**6)}
SAY = ("first", "second")


def start(n: int):
    return (n,)


def moves(heaps):
    for i, size in enumerate(heaps):
        for small in range(1, (size + 1) // 2):
            yield (*heaps[:i], small, size - small, *heaps[i + 1 :])


def parts(heaps):
    return [(size,) for size in heaps]
