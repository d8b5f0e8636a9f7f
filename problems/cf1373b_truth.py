"""P1 wins when the smaller of the counts of 0 and 1 is odd."""

SOURCE = "Codeforces 1373B, 01 Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [("3\n01\n1111\n0011\n", "DA\nNET\nNET\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def answer(s):
    return "P1" if min(s.count("0"), s.count("1")) % 2 else "P2"


def make(r, size):
    p = r.choice((0.5, 0.5, 0.2, 0.8, r.random()))
    return {"s": "".join("01"[r.random() < p] for _ in range(_size(r, size, 1, 12, 60, 100)))}


def write(s):
    return s + "\n"
