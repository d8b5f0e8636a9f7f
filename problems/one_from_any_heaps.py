"""CSES, Another Game: choose one or more heaps, and take one stone from each."""


def moves(heaps: tuple[int, ...]):
    for chosen in range(1, 2 ** len(heaps)):
        after = tuple(size - (chosen >> i & 1) for i, size in enumerate(heaps))
        if min(after) >= 0:
            yield after


def canonical(heaps):
    return tuple(sorted(heaps))


def formula(heaps):
    return any(size % 2 for size in heaps)
