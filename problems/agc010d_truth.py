"""An odd count of even numbers wins. Otherwise the only hope is to lower a single odd number and halve everything."""

from math import gcd

SOURCE = "AtCoder AGC010 D, Decrementing"
KIND = "closed"
SECONDS = 2
SAMPLES = [
    ("3\n3 6 7\n", "First\n"),
    ("4\n1 2 4 8\n", "First\n"),
    ("5\n7 8 8 8 8\n", "Second\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(a):
    mover, other = "P1", "P2"
    while True:
        evens = sum(x % 2 == 0 for x in a)
        if evens % 2:
            return mover
        if len(a) - evens > 1 or 1 in a:
            return other
        a = [x - x % 2 for x in a]
        g = gcd(*a)
        a, mover, other = [x // g for x in a], other, mover


def make(r, size):
    n = r.choice({"small": (1, 2, 2, 3, 3, 3, 3, 4), "medium": range(5, 200), "full": (99999, 99999, 10**5)}[size])
    top = {"small": 10 if n < 4 else 6, "medium": 5000, "full": 10**9}[size]
    rounds = r.choice((0, r.randint(0, top.bit_length() - 2)))
    a = [r.randint(1, top >> rounds) for _ in range(n)]
    for _ in range(rounds):
        a = [2 * x for x in a]
        i = r.randrange(n)
        a[i] += 1 if a[i] < top else -1
    a = [min(x, top) for x in a]
    g = gcd(*a)
    return {"a": tuple(x // g for x in a)}


def write(a):
    return f"{len(a)}\n{_row(a)}\n"
