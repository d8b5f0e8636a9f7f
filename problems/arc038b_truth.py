"""A table of wins by cell, from the bottom right."""

SOURCE = "AtCoder ARC038 B, Squares and a Piece"
KIND = "grid"
SECONDS = 2
SAMPLES = [("2 3\n.#.\n...\n", "First\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def answer(grid):
    losing = set()
    for y in reversed(range(len(grid))):
        for x in reversed(range(len(grid[0]))):
            if grid[y][x] == "." and losing.isdisjoint(((y + 1, x), (y + 1, x + 1), (y, x + 1))):
                losing.add((y, x))
    return "P2" if (0, 0) in losing else "P1"


def make(r, size):
    h, w = (_size(r, size, 1, 6, 40, 100) for _ in range(2))
    p = r.choice((0, 0.02, 0.1, 0.2, 0.4))
    return {"grid": tuple("".join(".#"[y + x > 0 and r.random() < p] for x in range(w)) for y in range(h))}


def write(grid):
    return f"{len(grid)} {len(grid[0])}\n" + "".join(row + "\n" for row in grid)
