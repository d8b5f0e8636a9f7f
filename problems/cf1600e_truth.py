"""P1 wins when the strictly rising run from either end has odd length."""

SOURCE = "Codeforces 1600E, Array Game"
KIND = "scan"
SECONDS = 1
SAMPLES = [("1\n5\n", "Alice\n"), ("3\n5 4 5\n", "Alice\n"), ("6\n5 8 2 1 10 9\n", "Bob\n")]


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


def _run(a):
    return next((i for i in range(1, len(a)) if a[i] <= a[i - 1]), len(a))


def answer(a):
    return "P1" if _run(a) % 2 or _run(a[::-1]) % 2 else "P2"


def make(r, size):
    n = _size(r, size, 1, 11, 400, 2 * 10**5)
    if r.random() < 0.2:
        return {"a": _values(r, size, n, 0, 10**9, (3, 9))}
    pool = range((n + 3 if size == "small" else 10**9) + 1)
    left = r.randint(0, n)
    right = r.choice((n - left, r.randint(0, n - left)))
    if r.random() < 0.5:
        left, right = left // 2 * 2, right // 2 * 2
    return {
        "a": tuple(
            sorted(r.sample(pool, left)) + r.choices(pool, k=n - left - right) + sorted(r.sample(pool, right))[::-1]
        )
    }


def write(a):
    return f"{len(a)}\n" + _line(a)
