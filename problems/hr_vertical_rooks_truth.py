"""Nim on the gaps between the rooks: a retreat is answered by following it."""

from functools import reduce
from operator import xor

SOURCE = "HackerRank, Vertical Rooks"
KIND = "grundy"
SECONDS = 2
SAMPLES = [("1\n3\n1\n2\n2\n3\n1\n1\n", "player-2\n"), ("1\n4\n3\n3\n3\n3\n4\n4\n4\n4\n", "player-1\n")]


def answer(r1, r2):
    return "P1" if reduce(xor, (abs(a - b) - 1 for a, b in zip(r1, r2))) else "P2"


def make(r, size):
    n = (
        r.choice((2, 3, 3, 4, 4, 4))
        if size == "small"
        else r.randint(5, 100)
        if size == "medium"
        else r.choice((2000, 2000, 1999))
    )
    gaps = r.choices(r.choice((range(n - 1),) * 4 + ((0, n - 2), range(min(3, n - 1)), (n - 2,))), k=n)
    if r.random() < 0.65:
        # An xor of 0, or of one bit.
        want = r.choice((0, 0, 0, 1 << r.randrange(n.bit_length())))
        for _ in range(30):
            last = reduce(xor, gaps[1:], want)
            if last <= n - 2:
                gaps[0] = last
                break
            gaps[1] = r.randrange(n - 1)
    r.shuffle(gaps)
    columns = []
    for gap in gaps:
        low = r.randint(1, n - 1 - gap)
        columns.append(r.sample((low, low + gap + 1), 2))
    r1, r2 = zip(*columns)
    return {"r1": r1, "r2": r2}


def write(r1, r2):
    return "".join(f"{number}\n" for number in (len(r1), *r1, *r2))
