"""Alice leaves a suffix of the top row and a prefix of the bottom row, and Bob takes the larger."""

SOURCE = "Codeforces 1555C, Coin Rows"
KIND = "scan"
SECONDS = 2
SAMPLES = [
    ("3\n3\n1 3 7\n3 5 1\n3\n1 3 9\n3 5 1\n1\n4\n7\n", "7\n8\n0\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(a):
    top, bottom = sum(a[0]), 0
    best = top
    for x, y in zip(*a, strict=False):
        top -= x
        best = min(best, max(top, bottom))
        bottom += y
    return best


def make(r, size):
    m = r.randint(*{"small": (1, 9), "medium": (10, 300), "full": (10**5 - 1, 10**5)}[size])
    tops = r.choices((3, 9, 30) if size == "small" else (100, 10**4, 10**4), k=2)
    return {"a": tuple(tuple(r.randint(1, top) for _ in range(m)) for top in tops)}


def write(a):
    return f"{len(a[0])}\n{_row(a[0])}\n{_row(a[1])}\n"
