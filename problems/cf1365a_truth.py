"""Every move uses up one empty row and one empty column, so the smaller count is the length of the game."""

SOURCE = "Codeforces 1365A, Matrix Game"
KIND = "grid"
SECONDS = 1
SAMPLES = [
    (
        "4\n2 2\n0 0\n0 0\n2 2\n0 0\n0 1\n2 3\n1 0 1\n1 1 0\n3 3\n1 0 0\n0 0 0\n1 0 0\n",
        "Vivek\nAshish\nVivek\nAshish\n",
    ),
]


def answer(a):
    rows, columns = (sum(not any(line) for line in lines) for lines in (a, zip(*a, strict=False)))
    return "P1" if min(rows, columns) % 2 else "P2"


def make(r, size):
    full = (50,) * 9 + (49, 49, 1, r.randint(2, 48))
    sides = {"small": (1, 2, 3, 3, 4, 4, 5, 5), "medium": range(5, 21), "full": full}
    n, m = r.choices(sides[size], k=2)
    a = [[0] * m for _ in range(n)]
    if r.random() < 0.9:
        # Choose the used rows and columns first: a uniformly random matrix leaves none empty.
        rows, columns = (r.sample(range(side), r.randint(1, max(1, side - r.randint(0, 2)))) for side in (n, m))
        density = r.choice((0, 0, 0.1, 0.5, 1))
        for i in rows:
            for j in columns:
                a[i][j] = int(r.random() < density)
        for k in range(max(len(rows), len(columns))):
            a[rows[k % len(rows)]][columns[k % len(columns)]] = 1
    return {"a": tuple(map(tuple, a))}


def write(a):
    return f"{len(a)} {len(a[0])}\n" + "".join(" ".join(map(str, row)) + "\n" for row in a)
