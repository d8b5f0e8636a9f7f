"""The odd values go by turns, most frequent first, and the rest is shared equally."""

from collections import Counter

SOURCE = "Codeforces 2147D, Game on Array"
KIND = "greedy"
SECONDS = 2
SAMPLES = [
    ("3\n3\n2 1 1\n5\n3 3 3 5 5\n4\n9 9 9 9\n", "3 1\n10 9\n20 16\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(a):
    odd = sorted(Counter(x for x in a if x % 2).values(), reverse=True)
    shared = sum(x // 2 for x in a)
    return shared + sum(odd[::2]), shared + sum(odd[1::2])


def make(r, size):
    n = r.randint(*{"small": (1, 7), "medium": (8, 300), "full": (199999, 200000)}[size])
    top = {"small": 7, "medium": r.choice((20, 1000)), "full": 10**9}[size]
    values = [r.randint(1, top) for _ in range(r.choice((n, n, n // 3 + 1, min(n, 30))))]
    return {"a": tuple(r.choices(values, k=n))}


def write(a):
    return f"{len(a)}\n{_row(a)}\n"
