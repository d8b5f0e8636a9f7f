"""Reduce the piles modulo x + y. P1 wins if some pile has x, and taking x from all such leaves none with y."""

SOURCE = "AtCoder ARC143 C, Piles of Pebbles"
KIND = "closed"
SECONDS = 2
SAMPLES = [("2 1 1\n3 3\n", "First\n"), ("2 1 2\n3 3\n", "Second\n")]


def answer(x, y, a):
    left = [pile % (x + y) for pile in a]
    return "P1" if max(left) >= x and not any(y <= pile < x for pile in left) else "P2"


def make(r, size):
    if size == "small":
        n, top, step = r.randint(1, 4), r.choice((6, 9, 12)), 5
    elif size == "medium":
        n, top = r.randint(5, 400), r.choice((100, 10**4, 10**6))
        step = r.choice((5, top // 10, top))
    else:
        n, top = r.choice((2 * 10**5,) * 4 + (2 * 10**5 - 1,) * 3 + (r.randint(1, 3),)), 10**9
        step = r.choice((10, 10**4, 10**8, top))
    x, y = r.randint(1, step), r.randint(1, step)
    if r.random() < 0.1:
        y = x

    def pile(low, high):
        """A pile with a residue from low to high, where the limits allow one."""
        rest = min(top, r.randint(low, high))
        return rest + (x + y) * r.randint(0, (top - rest) // (x + y)) or min(top, x + y)

    style = r.randrange(5)
    if style == 0:
        a = [r.randint(1, top) for _ in range(n)]
    elif style == 1:
        a = [pile(0, x - 1) for _ in range(n)]
    else:
        share = r.choice((0, 0.5, 0.5, 1))
        a = [pile(x, x + y - 1) if r.random() < share else pile(0, min(x, y) - 1) for _ in range(n)]
    if r.random() < 0.5:
        rest = r.choice((x - 1, x, x, y - 1, y, y))
        a[r.randrange(n)] = pile(rest, rest)
    return {"x": x, "y": y, "a": tuple(a)}


def write(x, y, a):
    return f"{len(a)} {x} {y}\n{' '.join(map(str, a))}\n"
