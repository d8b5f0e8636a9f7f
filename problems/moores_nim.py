"""Moore's Nim: take any number of stones from each of one or two heaps."""

from itertools import combinations, product


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for left in range(size):
            yield (*heaps[:i], left, *heaps[i + 1 :])
    for i, j in combinations(range(len(heaps)), 2):
        for x, y in product(range(heaps[i]), range(heaps[j])):
            yield (*heaps[:i], x, *heaps[i + 1 : j], y, *heaps[j + 1 :])


def canonical(heaps):
    return tuple(sorted(heaps))


def formula(heaps):
    return any(sum(size >> bit & 1 for size in heaps) % 3 for bit in range(40))
