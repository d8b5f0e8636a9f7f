"""P1 wins when some value occurs an odd number of times."""

from collections import Counter

SOURCE = "Codeforces 1990A, Submission Bait"
KIND = "closed"
SECONDS = 1
SAMPLES = [("5\n2\n2 1\n2\n1 1\n3\n3 3 3\n4\n3 3 4 4\n4\n1 2 2 2\n", "YES\nNO\nYES\nNO\nYES\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    return "P1" if any(c % 2 for c in Counter(a).values()) else "P2"


def make(r, size):
    n = _size(r, size, 2, 8, 30, 50)
    pool = r.sample(range(1, n // 2 * 2 + 1), r.randint(1, n // 2 * 2))
    a = r.choices(pool, k=n) if r.random() < 0.25 else r.choices(pool, k=n // 2) * 2
    if r.random() < 0.25:
        a[0] = r.choice(pool)
    r.shuffle(a)
    return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n" + _line(a)
