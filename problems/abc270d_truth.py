"""best[n] is the largest n - best[n - x] over the allowed x."""

SOURCE = "AtCoder ABC270 D, Stones"
KIND = "dp"
SECONDS = 2
SAMPLES = [("10 2\n1 4\n", "5\n"), ("11 4\n1 2 3 6\n", "8\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(n, a):
    best = [0]
    for i in range(1, n + 1):
        best.append(i - min(best[i - x] for x in a if x <= i))
    return best[n]


def make(r, size):
    n = _size(r, size, 1, 30, 600, 10**4)
    top = min(n, r.choice((n, n, n // 4 + 1, 150)))
    k = min(top, _size(r, size, 1, 5, 30, 100) if r.random() < 0.8 else 3)
    return {"n": n, "a": (1, *sorted(r.sample(range(2, top + 1), k - 1)))}


def write(n, a):
    return f"{n} {len(a)}\n" + _line(a)
