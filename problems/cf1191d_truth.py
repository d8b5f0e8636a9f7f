"""P1 wins when some first move leaves the piles distinct and sum(a) - n(n - 1)/2 is odd."""

from collections import Counter

SOURCE = "Codeforces 1191D, Tokitsukaze, CSL and Stone Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [("1\n0\n", "cslnb\n"), ("2\n1 0\n", "cslnb\n"), ("2\n2 2\n", "sjfnb\n"), ("3\n2 3 1\n", "sjfnb\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    n, count = len(a), Counter(a)
    if n - len(count) > 1 or any(c > 1 and (x == 0 or x - 1 in count) for x, c in count.items()):
        return "P2"
    return "P1" if (sum(a) - n * (n - 1) // 2) % 2 else "P2"


def make(r, size):
    n = _size(r, size, 1, 5, 300, 10**5)
    a = r.sample(range(n + 5 if size == "small" else r.choice((2 * n, 10**9, 10**9))), n)
    if n > 2 and r.random() < 0.15:
        a[2] = r.choice((max(0, a[0] - 1), a[0], a[-1]))
    if n > 1 and r.random() < 0.5:
        a[0] = a[1] = 0 if r.random() < 0.15 else a[0]
    r.shuffle(a)
    return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n" + _line(a)
