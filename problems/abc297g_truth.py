"""A pile x has Grundy value x % (least + most) // least."""

from math import isqrt

SOURCE = "AtCoder ABC297 G, Constrained Nim 2"
KIND = "grundy"
SECONDS = 2
SAMPLES = [
    ("3 1 2\n2 3 3\n", "First\n"),
    ("5 1 1\n3 1 4 1 5\n", "Second\n"),
    ("7 3 14\n10 20 30 40 50 60 70\n", "First\n"),
]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def _xor(a, least, most):
    total = 0
    for x in a:
        total ^= x % (least + most) // least
    return total


def answer(a, least, most):
    return "P1" if _xor(a, least, most) else "P2"


def make(r, size):
    n = _size(r, size, 1, 3, 300, 2 * 10**5)
    top = {"small": 12, "medium": 1000, "full": 10**9}[size]
    least, most = sorted(r.randint(1, r.choice((3, isqrt(top), top // 2))) for _ in range(2))
    a, lose = [r.randint(1, top) for _ in range(n)], r.random() < 0.5
    for _ in range(4 * (lose and n > 1)):
        x = _xor(a[1:], least, most) * least + r.randrange(least)
        if x < least + most:
            a[0] = x + (least + most) * r.randint(0, max(0, (top - x) // (least + most))) or least + most
            break
        a[1] = r.randint(1, top)
    return {"a": tuple(a), "least": least, "most": most}


def write(a, least, most):
    return f"{len(a)} {least} {most}\n" + _line(a)
