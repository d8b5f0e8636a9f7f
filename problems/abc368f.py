"""Dividing Game (AtCoder ABC368 F): replace a number by one of its smaller positive divisors. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 10**5), "a": (2, 10**5)}
SAY = ("Anna", "Bruno")


def moves(a: tuple[int, ...]):
    for i, x in enumerate(a):
        for d in range(1, x):
            if x % d == 0:
                yield (*a[:i], d, *a[i + 1 :])
