"""Nim, with the xor of each run of heaps taken from the period of 0 ^ 1 ^ ... ^ v."""

SOURCE = "Codeforces 15C, Industrial Nim"
KIND = "closed"
SECONDS = 2
SAMPLES = [("2\n2 1\n3 2\n", "tolik\n"), ("4\n1 1\n1 1\n1 1\n1 1\n", "bolik\n")]


def _upto(v):
    return (v, 1, v + 1, 0)[v % 4]


def _xor(quarries):
    total = 0
    for first, count in quarries:
        total ^= _upto(first + count - 1) ^ _upto(first - 1)
    return total


def answer(x, m):
    return "P1" if _xor(zip(x, m, strict=False)) else "P2"


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 4), r.choice((3, 5, 8))
    elif size == "medium":
        n, top = r.choice((1, 2, r.randint(3, 300), 300)), 10 ** r.randint(2, 10)
    else:
        n, top = r.choice((10**5,) * 5 + (10**5 - 1, r.randint(1, 3))), 10**16
    style = r.randrange(5)

    def value():
        if style == 0:
            return top - r.randrange(min(top, 8))
        if style == 1:
            return min(top, max(1, (1 << r.randrange(top.bit_length())) + r.randint(-2, 2)))
        return r.randint(1, top)

    quarries = [(value(), value()) for _ in range(n)]
    target = r.choice((0, 0, 0, 1, 1 << r.randrange(top.bit_length()), None))
    if target is not None:
        rest = _xor(quarries[2:]) ^ target
        for _ in range(200):
            other = (r.randint(1, top), r.randint(1, top))
            fix = rest ^ _xor([other])
            if n == 1 and fix == 0:
                quarries = [other]
                break
            if n > 1 and 1 <= fix <= top:
                quarries[:2] = [other, (fix, 1)]
                break
    r.shuffle(quarries)
    x, m = zip(*quarries, strict=False)
    return {"x": x, "m": m}


def write(x, m):
    return f"{len(x)}\n" + "".join(f"{first} {count}\n" for first, count in zip(x, m, strict=False))
