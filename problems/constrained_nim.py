"""AtCoder ABC297 G Constrained Nim 2: take low..high stones from one pile."""

LAYOUT = "n low high a[n]"


def moves(a: tuple[int, ...], *, low: int, high: int):
    for i, x in enumerate(a):
        for t in range(low, min(high, x) + 1):
            yield (*a[:i], x - t, *a[i + 1 :])


def parts(a):
    return [(x,) for x in a]


def valid(a, *, low, high):
    return 1 <= low <= high <= 10**9 and all(1 <= x <= 10**9 for x in a)


def formula(a, *, low, high):
    g = 0
    for x in a:
        g ^= x % (low + high) // low
    return g != 0
