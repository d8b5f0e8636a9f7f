"""An interval table: the better end minus the lead on the rest."""

SOURCE = "AtCoder Educational DP L, Deque"
KIND = "dp"
SECONDS = 2
SAMPLES = [("4\n10 80 90 30\n", "10\n"), ("3\n10 100 10\n", "-80\n"), ("6\n4 2 9 7 1 5\n", "2\n")]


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
    best = a
    for k in range(1, len(a)):
        best = [max(x - q, y - p) for x, y, p, q in zip(a, a[k:], best, best[1:], strict=False)]
    return best[0]


def make(r, size):
    return {"a": _values(r, size, _size(r, size, 1, 12, 200, 3000), 1, 10**9, (3, 9, 100))}


def write(a):
    return f"{len(a)}\n" + _line(a)
