"""P1 wins when one pile holds more than half of the stones, or the total is odd."""

SOURCE = "Codeforces 1396B, Stoned Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [("2\n1\n2\n2\n1 1\n", "T\nHL\n")]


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
    return "P1" if 2 * max(a) > sum(a) or sum(a) % 2 else "P2"


def make(r, size):
    if size != "small" and r.random() < 0.35:
        a = [r.randint(1, 3) for _ in range(r.randint(5, 32))]
        a.insert(r.randrange(len(a)), sum(a) + r.randint(-2, 2))
        return {"a": tuple(a)}
    return {"a": _values(r, size, _size(r, size, 1, 4, 40, 100), 1, 100, (3, 6))}


def write(a):
    return f"{len(a)}\n" + _line(a)
