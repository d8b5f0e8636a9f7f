"""Take from one heap, or 1 from two adjacent heaps."""

FORMAT = 2


def moves(h: tuple[int, ...]):
    for i, x in enumerate(h):
        for y in range(x):
            yield (*h[:i], y, *h[i + 1 :])
    for i in range(len(h) - 1):
        if h[i] and h[i + 1]:
            yield (*h[:i], h[i] - 1, h[i + 1] - 1, *h[i + 2 :])


def parts(h):
    return [(x,) for x in h]
