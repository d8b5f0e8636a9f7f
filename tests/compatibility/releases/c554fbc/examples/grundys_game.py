"""Grundy's Game (CSES 2207): split one heap into two non-empty heaps of different sizes. The last move wins."""


def start(n: int):
    return (n,)


def moves(heaps):
    for i, size in enumerate(heaps):
        for small in range(1, (size + 1) // 2):
            yield (*heaps[:i], small, size - small, *heaps[i + 1 :])


def parts(heaps):
    return [(size,) for size in heaps]


def valid(n):
    return n >= 1
