"""Lieges of Legendre (Codeforces 603C): take one cow from a pile, or replace a pile of 2x cows by k piles of x.
Who takes the last cow wins."""

FORMAT = 2
LAYOUT = "n k / a[n]"
LIMITS = {"n": (1, 100000), "k": (1, 10**9), "a": (1, 10**9)}
SAY = ("Kevin", "Nicky")


def moves(a: tuple[int, ...], *, k: int):
    for i, size in enumerate(a):
        if size:
            yield (*a[:i], size - 1, *a[i + 1 :])
            if size % 2 == 0:
                yield a[:i] + (size // 2,) * k + a[i + 1 :]


def parts(a):
    return [(size,) for size in a]
