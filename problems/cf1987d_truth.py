"""Alice eats upwards, and Bob wipes out as many values as he has time for. A heap stands in for the usual table."""

from collections import Counter
from heapq import heappop, heappush

SOURCE = "Codeforces 1987D, World is Mine"
KIND = "dp"
SECONDS = 2
SAMPLES = [
    ("5\n4\n1 4 2 3\n3\n1 1 1\n5\n1 4 2 3 4\n4\n3 4 1 4\n1\n1\n", "2\n1\n3\n2\n1\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(a):
    counts, wiped, spent = Counter(a), [], 0
    for i, value in enumerate(sorted(counts), 1):
        heappush(wiped, -counts[value])
        spent += counts[value]
        if spent + len(wiped) > i:
            spent += heappop(wiped)
    return len(counts) - len(wiped)


def make(r, size):
    n = r.randint(*{"small": (1, 10), "medium": (12, 200), "full": (4999, 5000)}[size])
    top = r.choice((n, n, n // 2 + 1, r.randint(1, n)))
    return {"a": tuple(r.sample(range(1, n + 1), n) if r.random() < 0.1 else r.choices(range(1, top + 1), k=n))}


def write(a):
    return f"{len(a)}\n{_row(a)}\n"
