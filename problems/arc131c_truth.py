"""P1 wins when n is odd or the XOR of all is one of the numbers."""

SOURCE = "AtCoder ARC131 C, Zero XOR"
KIND = "closed"
SECONDS = 2
SAMPLES = [("6\n9 14 11 3 5 8\n", "Lose\n"), ("1\n131\n", "Win\n"), ("8\n12 23 34 45 56 78 89 98\n", "Win\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def _xor(a):
    total = 0
    for x in a:
        total ^= x
    return total


def answer(a):
    return "P1" if len(a) % 2 or _xor(a) in a else "P2"


def make(r, size):
    n = _size(r, size, 1, 8, 300, 4 * 10**5)
    top = r.choice((15, 31, 100)) if size == "small" else r.choice((4 * n, 10**9, 10**9))
    while True:
        a = r.sample(range(1, top + 1), n)
        x = _xor(a[2:])
        if r.random() < 0.3 and 0 < x <= top and x not in a:
            a[0] = x
            r.shuffle(a)
        if _xor(a):
            return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n" + _line(a)
