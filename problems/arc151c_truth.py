"""Grundy values of the gaps: its length at an end, 1 between equal digits, 0 between others, n % 2 on an empty row."""

import itertools

SOURCE = "AtCoder ARC151 C, 01 Game"
KIND = "grundy"
SECONDS = 2
SAMPLES = [
    ("7 2\n2 0\n4 1\n", "Takahashi\n"),
    ("3 3\n1 1\n2 0\n3 1\n", "Aoki\n"),
    ("1000000000000000000 0\n", "Aoki\n"),
]


def _inner(y):
    return sum(left == right for left, right in itertools.pairwise(y)) % 2


def answer(n, x, y):
    total = (x[0] - 1) ^ (n - x[-1]) ^ _inner(y) if x else n % 2
    return "P1" if total else "P2"


def make(r, size):
    if size == "small":
        top = r.choice((r.randint(1, 11), r.randint(7, 11)))
        m = min(top, r.choice((0, 1, 1, 2, 2, 2, 3, 3, 4, 5)))
    elif size == "medium":
        top, m = r.randint(500, 10 ** r.randint(3, 9)), r.choice((0, 1, 2, 3, r.randint(4, 300), r.randint(4, 300)))
    else:
        top, m = 10**18 - r.randint(0, 1), r.choice((2 * 10**5,) * 6 + (2 * 10**5 - 1, 0, 1, r.randint(2, 4)))
    if m == 0:
        return {"n": top, "x": (), "y": ()}
    # The two end gaps are mostly equal, or one bit apart.
    room = (top - m) // 2
    left = r.choice((0, room, r.randint(0, room), r.randint(0, room), r.randint(0, room)))
    far = r.choice((left ^ 1 << r.randrange(top.bit_length()), r.randint(0, room)))
    right = min(top - m - left, r.choice((left, left, left, left ^ 1, left ^ 1, far)))
    widest = top - left - right
    span = 1 if m == 1 else r.choice((widest, widest, min(widest, m + r.randint(0, 2 * m))))
    x = sorted({left + 1, left + span, *r.sample(range(left + 2, left + span), max(0, m - 2))})
    y = [r.randint(0, 1)]
    for before, here in itertools.pairwise(x):
        y.append(1 - y[-1] if here == before + 1 else r.randint(0, 1))
    gaps = [i for i in range(1, m) if x[i] > x[i - 1] + 1]
    if gaps and _inner(y) != left ^ right and r.random() < 0.3:
        at = r.choice(gaps)
        y[at:] = [1 - digit for digit in y[at:]]
    return {"n": left + span + right, "x": tuple(x), "y": tuple(y)}


def write(n, x, y):
    return f"{n} {len(x)}\n" + "".join(f"{square} {digit}\n" for square, digit in zip(x, y, strict=False))
