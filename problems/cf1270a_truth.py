"""The holder of the highest card plays it every time."""

SOURCE = "Codeforces 1270A, Card Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [
    ("2\n2 1 1\n2\n1\n5 2 3\n2 3\n1 4 5\n", "YES\nNO\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(n, a, b):
    return "P1" if n in a else "P2"


def make(r, size):
    n = r.randint(*{"small": (2, 6), "medium": (8, 40), "full": (99, 100)}[size])
    cards, k = r.sample(range(1, n + 1), n), r.randint(1, n - 1)
    return {"n": n, "a": tuple(cards[:k]), "b": tuple(cards[k:])}


def write(n, a, b):
    return f"{n} {len(a)} {len(b)}\n{_row(a)}\n{_row(b)}\n"
