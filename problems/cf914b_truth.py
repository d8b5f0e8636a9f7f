"""The first player wins if some number occurs an odd number of times."""

from collections import Counter

SOURCE = "Codeforces 914B, Conan and Agasa play a Card Game"
KIND = "closed"
SECONDS = 2
SAMPLES = [
    ("3\n4 5 7\n", "Conan\n"),
    ("2\n1 1\n", "Agasa\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(a):
    return "P1" if any(c % 2 for c in Counter(a).values()) else "P2"


def make(r, size):
    n = r.randint(*{"small": (1, 8), "medium": (10, 400), "full": (10**5 - 1, 10**5)}[size])
    top = r.choice((2, 4, 9) if size == "small" else (3, 100, 10**5))
    a = [r.randint(1, top) for _ in range(n)]
    if n > 1 and r.random() < 0.7:
        a = a[: n // 2] * 2
        if r.random() < 0.3:
            a[0] = r.randint(1, top)
    r.shuffle(a)
    return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n{_row(a)}\n"
