"""Interval Game 2 (AtCoder ABC206 F): choose an interval [left, right) that meets none chosen before. Who cannot move
loses."""

FORMAT = 2
LAYOUT = "T / n / (lefts rights)[n]"
LIMITS = {"T": (1, 20), "n": (1, 100), "lefts": (1, 99), "rights": (2, 100)}
SAY = ("Alice", "Bob")


def start(lefts: tuple[int, ...], rights: tuple[int, ...]):
    return tuple(zip(lefts, rights, strict=False))


def moves(free):
    for low, high in free:
        yield tuple((x, y) for x, y in free if y <= low or high <= x)


def valid(lefts, rights):
    return all(x < y for x, y in zip(lefts, rights, strict=False))
