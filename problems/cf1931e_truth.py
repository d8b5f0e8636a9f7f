"""Sort by trailing zeros, falling; P1 erases every second run. P2 wins if more than m digits are left."""

SOURCE = "Codeforces 1931E, Anna and the Valentine's Day Gift"
KIND = "greedy"
SECONDS = 2
SAMPLES = [("4\n2 2\n14 2\n3 5\n9 56 1\n4 10\n1 2007 800 1580\n4 5\n5000 123 30 4\n", "Sasha\nAnna\nAnna\nSasha\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def _digits(a):
    words = list(map(str, a))
    return sum(map(len, words)) - sum(sorted((len(w) - len(w.rstrip("0")) for w in words), reverse=True)[::2])


def answer(a, m):
    return "P2" if _digits(a) > m else "P1"


def make(r, size):
    n, width = _size(r, size, 1, 4, 300, 2 * 10**5), 3 if size == "small" else 9
    zeros = [r.randint(0, width) * (r.random() < 0.7) for _ in range(n)]
    a = tuple(r.randint(1, 10 ** r.randint(0, width - z)) * 10**z for z in zeros)
    return {"a": a, "m": max(0, _digits(a) + r.choice((-1, 0, -1, 0, r.randint(-n, n))))}


def write(a, m):
    return f"{len(a)} {m}\n" + _line(a)
