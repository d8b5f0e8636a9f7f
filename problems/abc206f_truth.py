"""Grundy values of coordinate ranges: a chosen interval splits its range in two."""

from functools import cache

SOURCE = "AtCoder ABC206 F, Interval Game 2"
KIND = "grundy"
SECONDS = 2
SAMPLES = []


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(lefts, rights):
    spans = set(zip(lefts, rights, strict=False))

    @cache
    def grundy(low, high):
        seen = {grundy(low, x) ^ grundy(y, high) for x, y in spans if low <= x and y <= high}
        return min(set(range(len(seen) + 1)) - seen)

    return "P1" if grundy(1, 100) else "P2"


def make(r, size):
    n, top = _size(r, size, 1, 8, 40, 100), r.choice((6, 12, 100)) if size == "small" else 100
    width, lose = r.choice((2, 4, top // 5 + 1, top // 2)), r.random() < 0.5
    for _ in range(6):
        lefts = tuple(r.randint(1, top - 1) for _ in range(n))
        rights = tuple(min(top, x + r.randint(1, width)) for x in lefts)
        if not lose or answer(lefts, rights) == "P2":
            break
    return {"lefts": lefts, "rights": rights}


def write(lefts, rights):
    return f"{len(lefts)}\n" + "".join(_line(span) for span in zip(lefts, rights, strict=False))
