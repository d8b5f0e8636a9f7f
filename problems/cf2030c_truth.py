"""P1 wins when an end is 1 or two 1s are adjacent."""

SOURCE = "Codeforces 2030C, A TRUE Battle"
KIND = "scan"
SECONDS = 2
SAMPLES = [("5\n2\n11\n3\n010\n12\n101111111100\n10\n0111111011\n8\n01000010\n", "YES\nNO\nYES\nYES\nNO\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def answer(s):
    return "P1" if "11" in f"1{s}1" else "P2"


def make(r, size):
    n, p = _size(r, size, 2, 8, 400, 2 * 10**5), r.choice((0.2, 0.5, 0.9))
    s = ["0"] * n
    for i in range(1, n - 1):
        s[i] = "01"[s[i - 1] == "0" and r.random() < p]
    for _ in range(r.choice((0, 0, 1, 1, 2))):
        s[r.choice((0, n - 1, *[r.randrange(n)] * 4))] = "1"
    return {"s": "".join(s)}


def write(s):
    return f"{len(s)}\n{s}\n"
