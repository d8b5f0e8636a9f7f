"""Nim; you may also take one stone from each of twelve neighbouring heaps. `parts` is wrong from length 12."""

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 100), "n": (1, 100), "a": (1, 100)}


def moves(a: tuple[int, ...]):
    for i, h in enumerate(a):
        for left in range(h):
            yield (*a[:i], left, *a[i + 1 :])
    for i in range(len(a) - 11):
        if all(a[i : i + 12]):
            yield a[:i] + tuple(h - 1 for h in a[i : i + 12]) + a[i + 12 :]


def parts(a):
    return [(h,) for h in a]
