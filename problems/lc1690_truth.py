"""An interval table with prefix sums."""

from itertools import accumulate, pairwise

SOURCE = "LeetCode 1690, Stone Game VII"
KIND = "dp"
SECONDS = 2
SAMPLES = [("2\n5\n5 3 1 4 2\n8\n7 90 5 1 100 10 10 2\n", "6\n122\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _values(r, size, n, low, high, small):
    top = (
        r.choice(small)
        if size == "small"
        else r.choice((min(high, 30), min(high, 1000), high))
        if size == "medium"
        else high
    )
    low = max(low, -top)
    pool = r.choice((range(low, top + 1),) * 5 + ((low, top), range(max(low, top - 3), top + 1)))
    a = r.choices(pool, k=n)
    if r.random() < 0.15:
        a.sort(reverse=r.random() < 0.5)
    return tuple(a)


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    sums, best = [0, *accumulate(a)], [0] * len(a)
    for k in range(1, len(a)):
        leave = [high - low - lead for low, high, lead in zip(sums, sums[k:], best, strict=False)]
        best = [p if p > q else q for p, q in pairwise(leave)]
    return best[0]


def make(r, size):
    return {"a": _values(r, size, _size(r, size, 2, 12, 150, 1000), 1, 1000, (3, 9, 100))}


def write(a):
    return f"{len(a)}\n" + _line(a)
