"""The mover's lead from each cell, worked out from the bottom right."""

SOURCE = "AtCoder ABC201 D, Game in Momotetsu World"
KIND = "grid"
SECONDS = 2
SAMPLES = [
    ("3 3\n---\n+-+\n+--\n", "Takahashi\n"),
    ("2 4\n+++-\n-+-+\n", "Aoki\n"),
    ("1 1\n-\n", "Draw\n"),
]


def answer(grid):
    never = -(10**9)
    enter = [never] * (len(grid[0]) - 1) + [0]  # The worth of entering each cell of the row below, to who enters it.
    for row in reversed(grid):
        right = never
        for x in range(len(row) - 1, -1, -1):
            lead = enter[x] if enter[x] > right else right
            right = enter[x] = (1 if row[x] == "+" else -1) - lead
    return "P1" if lead > 0 else "P2" if lead < 0 else "draw"


def make(r, size):
    if size == "small":
        h, w = r.randint(1, 6), r.randint(1, 6)
    elif size == "medium":
        h, w = r.randint(7, 120), r.randint(7, 120)
    else:
        h, w = r.choice(((2000, 2000),) * 3 + ((2000, 1999), (1999, 2000), (1, 2000), (2000, 2)))
    share = r.choice((0.5, 0.5, 0.5, 0.1, 0.9, 0.001, 0.999))
    return {"grid": tuple("".join(r.choices("+-", (share, 1 - share), k=w)) for _ in range(h))}


def write(grid):
    return f"{len(grid)} {len(grid[0])}\n" + "".join(f"{row}\n" for row in grid)
