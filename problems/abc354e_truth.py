"""A table over the subsets of the cards, held as one integer: bit s says that the mover wins with subset s left."""

from itertools import combinations

SOURCE = "AtCoder ABC354 E, Remove Pairs"
KIND = "dp"
SECONDS = 2
SAMPLES = [
    ("5\n1 9\n2 5\n4 9\n1 4\n2 5\n", "Aoki\n"),
    ("9\n3 2\n1 7\n4 1\n1 8\n5 2\n9 8\n2 1\n6 8\n5 2\n", "Takahashi\n"),
]


def answer(a, b):
    n = len(a)
    without = []  # For each card, the subsets that lack it.
    for i in range(n):
        without = [subsets | subsets << (1 << i) for subsets in without] + [(1 << (1 << i)) - 1]
    pairs = [(i, j) for i, j in combinations(range(n), 2) if a[i] == a[j] or b[i] == b[j]]
    wins = 0
    for _ in range(n // 2):  # Each pass settles the subsets with two more cards.
        losses, wins = ~wins, 0
        for i, j in pairs:
            wins |= (losses & without[i] & without[j]) << (1 << i | 1 << j)
    return "P1" if wins >> (1 << n) - 1 else "P2"


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 9), 9
    elif size == "medium":
        n, top = r.randint(10, 14), r.choice((14, 1000))
    else:
        n, top = r.choice((18, 18, 18, 17)), 10**9
    want = r.choice(("P1", "P2"))
    for _ in range(12):
        # Few distinct numbers, so that cards match. Fronts and backs share them, which must not count as a match.
        pool = r.sample(range(1, top + 1), n)
        if r.random() < 0.3:
            pool = list(range(top, top - n, -1))
        kinds = (r.choice((r.randint(1, n), r.randint(1, n // 2 + 1), n // 3 + 1)) for _ in range(2))
        a, b = (tuple(r.choices(pool[:count], k=n)) for count in kinds)
        if answer(a, b) == want:
            break
    return {"a": a, "b": b}


def write(a, b):
    return f"{len(a)}\n" + "".join(f"{front} {back}\n" for front, back in zip(a, b, strict=False))
