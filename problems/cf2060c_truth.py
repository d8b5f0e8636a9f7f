"""The score is the largest number of disjoint pairs that sum to k."""

from collections import Counter

SOURCE = "Codeforces 2060C, Game of Mathletes"
KIND = "greedy"
SECONDS = 2
SAMPLES = [
    (
        "4\n4 4\n1 2 3 2\n8 15\n1 2 3 4 5 6 7 8\n6 1\n1 1 1 1 1 1\n16 9\n3 1 4 1 5 9 2 6 5 3 5 8 9 7 9 3\n",
        "2\n1\n0\n4\n",
    )
]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a, k):
    count = Counter(a)
    return sum(min(c, count[k - x]) for x, c in count.items()) // 2


def make(r, size):
    n = 2 * _size(r, size, 1, 4, 200, 10**5)
    top = r.choice((n, n, min(n, 4), n // 2))
    a = tuple(r.randint(1, top) for _ in range(n))
    return {"a": a, "k": r.choice((top + 1, a[0] + a[1], a[0] + a[1], r.randint(1, 2 * n)))}


def write(a, k):
    return f"{len(a)} {k}\n" + _line(a)
