"""A suffix table of the mover's best total, from the next three suffixes."""

SOURCE = "LeetCode 1406, Stone Game III"
KIND = "dp"
SECONDS = 2
SAMPLES = [("3\n4\n1 2 3 7\n4\n1 2 3 -9\n4\n1 2 3 6\n", "Bob\nAlice\nTie\n")]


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


def _lead(a):
    total = p = q = s = 0
    for x in reversed(a):
        total += x
        p, q, s = total - min(p, q, s), p, q
    return 2 * p - total


def answer(a):
    lead = _lead(a)
    return "P1" if lead > 0 else "P2" if lead < 0 else "draw"


def make(r, size):
    a = _values(r, size, _size(r, size, 1, 12, 400, 5 * 10**4), -1000, 1000, (2, 5, 20))
    if r.random() < 0.5:
        # The first stone is always P1's, so it can bring the lead to -1, 0 or 1.
        a = (max(-1000, min(1000, a[0] - _lead(a) + r.randint(-1, 1))), *a[1:])
    return {"a": a}


def write(a):
    return f"{len(a)}\n" + _line(a)
