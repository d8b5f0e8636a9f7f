"""The mover's best total for each suffix and each m."""

from functools import cache

SOURCE = "LeetCode 1140, Stone Game II"
KIND = "dp"
SECONDS = 2  # The judge publishes none.
SAMPLES = [("1\n5\n2 7 9 4 4\n", "10\n"), ("1\n6\n1 2 3 4 5 100\n", "104\n")]


def answer(piles):
    rest = [sum(piles[i:]) for i in range(len(piles))]

    @cache
    def best(i, m):
        if i + 2 * m >= len(piles):
            return rest[i]
        return rest[i] - min(best(i + x, max(m, x)) for x in range(1, 2 * m + 1))

    return best(0, 1)


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 12), r.choice((3, 10, 100))
    elif size == "medium":
        n, top = r.randint(13, 60), r.choice((10, 1000, 10**4))
    else:
        n, top = r.choice((100,) * 4 + (99,)), 10**4
    piles = r.choices(r.choice((range(1, top + 1),) * 4 + ((1, 1, 1, top), (top - 1, top))), k=n)
    if r.random() < 0.2:
        piles.sort(reverse=r.random() < 0.5)
    return {"piles": tuple(piles)}


def write(piles):
    return f"{len(piles)}\n{' '.join(map(str, piles))}\n"
