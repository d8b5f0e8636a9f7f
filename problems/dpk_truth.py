"""A table of wins by pile size: each losing size makes those a move above it win."""

SOURCE = "AtCoder Educational DP K, Stones"
KIND = "dp"
SECONDS = 2
SAMPLES = [("2 4\n2 3\n", "First\n"), ("2 5\n2 3\n", "Second\n"), ("1 100000\n1\n", "Second\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def _table(k, a):
    wins = bytearray(k + 1 + a[-1])
    for i in range(k):
        if not wins[i]:
            for x in a:
                wins[i + x] = 1
    return wins


def answer(k, a):
    return "P1" if _table(k, a)[k] else "P2"


def make(r, size):
    k = _size(r, size, 1, 30, 1000, 10**5)
    top = min(k, r.choice((k, k // 3 + 1, 200)))
    a = tuple(sorted(r.sample(range(1, top + 1), min(top, _size(r, size, 1, 4, 30, 100)))))
    if r.random() < 0.5:
        losing = _table(k, a).rfind(0, a[-1], k + 1)
        k = losing if losing > 0 else k
    return {"k": k, "a": a}


def write(k, a):
    return f"{len(a)} {k}\n" + _line(a)
