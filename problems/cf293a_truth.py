"""Both take the places in order of the sum of the two digits."""

SOURCE = "Codeforces 293A, Weird Game"
KIND = "greedy"
SECONDS = 2
SAMPLES = [
    ("2\n0111\n0001\n", "First\n"),
    ("3\n110110\n001001\n", "First\n"),
    ("3\n111000\n000111\n", "Draw\n"),
    ("4\n01100000\n10010011\n", "Second\n"),
]


def answer(s, t):
    places = sorted(((int(x), int(y)) for x, y in zip(s, t, strict=False)), key=sum, reverse=True)
    lead = sum(x for x, _ in places[::2]) - sum(y for _, y in places[1::2])
    return "P1" if lead > 0 else "P2" if lead < 0 else "draw"


def make(r, size):
    n = r.randint(*{"small": (1, 4), "medium": (5, 150), "full": (10**6 - 1, 10**6)}[size])
    ones = r.randint(0, 2 * n)
    other = min(2 * n, max(0, ones + r.randint(-2, 4))) if r.random() < 0.8 else r.randint(0, 2 * n)
    s, t = ("".join(r.sample("1" * k + "0" * (2 * n - k), 2 * n)) for k in (ones, other))
    return {"s": s, "t": t}


def write(s, t):
    return f"{len(s) // 2}\n{s}\n{t}\n"
