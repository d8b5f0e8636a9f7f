"""Removing Graph: disjoint cycles; remove a connected piece of low..high vertices."""

FORMAT = 2
LAYOUT = "m low high / cycles[m]"
LIMITS = {
    "m": (1, 66666),
    "low": (1, 2 * 10**5),
    "high": ("low+1", 2 * 10**5),
    "cycles": (3, 2 * 10**5),
    "sum(cycles)": (3, 2 * 10**5),
}
SAY = ("Alice", "Bob")


def start(cycles: tuple[int, ...]):
    return tuple(-c for c in cycles)


def parts(p):
    return [(x,) for x in p]


def moves(p, *, low: int, high: int):
    for i, x in enumerate(p):
        rest = p[:i] + p[i + 1 :]
        for k in range(low, min(high, abs(x)) + 1):
            if x < 0:
                yield (*rest, -x - k)
            else:
                for a in range(x - k + 1):
                    yield (*rest, a, x - k - a)


def formula(cycles, *, low, high):
    t = 0
    for x in cycles:
        if x < low + high:
            t ^= x // low
    return t != 0
