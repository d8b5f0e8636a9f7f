"""Take one or three stones from a heap, and split the rest in two if you like."""


def start(n: int):
    return (n,)


def moves(heaps):
    for i, size in enumerate(heaps):
        others = heaps[:i] + heaps[i + 1 :]
        for kept in (size - 1, size - 3):
            for left in range(kept // 2 + 1):
                yield (*others, left, kept - left)


def parts(heaps):
    return [(size,) for size in heaps]
