"""Industrial Nim (Codeforces 15C): quarry i stands for m[i] heaps, of x[i], x[i] + 1, ... stones.
A move takes any stones from one heap. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / (x m)[n]"
LIMITS = {"n": (1, 10**5), "x": (1, 10**16), "m": (1, 10**16)}
SAY = ("tolik", "bolik")


def start(x: tuple[int, ...], m: tuple[int, ...]):
    return tuple(first + i for first, count in zip(x, m, strict=False) for i in range(count))


def moves(heaps):
    for i, size in enumerate(heaps):
        for left in range(size):
            yield (*heaps[:i], left, *heaps[i + 1 :])


def parts(heaps):
    return [(size,) for size in heaps]
