"""Take up to three stones from one heap of a row, or one from each of two neighbours."""


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for take in range(1, min(size, 3) + 1):
            yield (*heaps[:i], size - take, *heaps[i + 1 :])
    for i in range(len(heaps) - 1):
        if heaps[i] and heaps[i + 1]:
            yield (*heaps[:i], heaps[i] - 1, heaps[i + 1] - 1, *heaps[i + 2 :])
