"""Interval Game 2 (AtCoder ABC206 F): choose an interval [l[i], h[i]) that meets none chosen before. Who cannot move
loses."""

FORMAT = 2
LAYOUT = "T / n / (l h)[n]"
LIMITS = {"T": (1, 20), "n": (1, 100), "l": (1, 99), "h": (2, 100)}
SAY = ("Alice", "Bob")


def start(l: tuple[int, ...], h: tuple[int, ...]):
    return tuple(zip(l, h))


def moves(free):
    for low, high in free:
        yield tuple((x, y) for x, y in free if y <= low or high <= x)


def valid(l, h):
    return all(x < y for x, y in zip(l, h))
