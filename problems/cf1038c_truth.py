"""Each removes the largest number left in either list."""

SOURCE = "Codeforces 1038C, Gambling"
KIND = "greedy"
SECONDS = 1
SAMPLES = [("2\n1 4\n5 1\n", "0\n"), ("3\n100 100 100\n100 100 100\n", "0\n"), ("2\n2 1\n5 6\n", "-3\n")]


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


def answer(a, b):
    return sum(sorted(a + b, reverse=True)[::2]) - sum(b)


def make(r, size):
    n = _size(r, size, 1, 4, 300, 10**5)
    return {name: _values(r, size, n, 1, 10**6, (3, 9, 100)) for name in "ab"}


def write(a, b):
    return f"{len(a)}\n" + _line(a) + _line(b)
