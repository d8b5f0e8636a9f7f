"""P1 wins when the two largest differ by 2 or more, or max - (n - 1) is odd."""

SOURCE = "AtCoder ARC137 C, Distinct Numbers"
KIND = "closed"
SECONDS = 2
SAMPLES = [("2\n2 4\n", "Alice\n"), ("3\n0 1 2\n", "Bob\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    return "P1" if a[-1] - a[-2] > 1 or (a[-1] - len(a) + 1) % 2 else "P2"


def make(r, size):
    n = _size(r, size, 2, 5, 300, 3 * 10**5)
    a = sorted(r.sample(range(n + 6 if size == "small" else r.choice((2 * n, 10**9 - 2, 10**9 - 2))), n))
    if r.random() < 0.85:
        a[-1] = a[-2] + r.choice((1, 1, 1, 1, 2))
    return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n" + _line(a)
