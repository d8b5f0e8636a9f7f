"""Count the places that only P1 needs blue, that only P2 needs, and that both need."""

SOURCE = "Codeforces 1772E, Permutation Game"
KIND = "closed"
SECONDS = 4
SAMPLES = [
    ("4\n4\n1 2 4 3\n3\n2 3 1\n5\n3 4 5 2 1\n6\n1 5 6 3 2 4\n", "First\nTie\nSecond\nTie\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(p):
    n = len(p)
    up = {i for i in range(n) if p[i] != i + 1}
    down = {i for i in range(n) if p[i] != n - i}
    return "P1" if len(up) <= len(down - up) else "P2" if len(down) < len(up - down) else "draw"


def make(r, size):
    n = r.choice({"small": (3, 3, 4, 4, 4, 4, 4, 5), "medium": range(7, 300), "full": (499999, 500000)}[size])
    while True:
        p = list(range(1, n + 1))[:: r.choice((1, -1))]
        places = r.sample(range(n), r.choice((r.randint(2, n), max(2, n // 2 + r.randint(-1, 1)))))
        for i, value in zip(places, [p[i] for i in places[1:] + places[:1]], strict=False):
            p[i] = value
        if sorted(p) not in (p, p[::-1]):
            return {"p": tuple(p)}


def write(p):
    return f"{len(p)}\n{_row(p)}\n"
