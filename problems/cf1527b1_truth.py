"""P1 wins when the number of zeros is odd and above 1; otherwise P2 does."""

SOURCE = "Codeforces 1527B1, Palindrome Game (easy version)"
KIND = "closed"
SECONDS = 1
SAMPLES = [("2\n4\n1001\n1\n0\n", "BOB\nBOB\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def answer(s):
    return "P1" if s.count("0") % 2 and s.count("0") > 1 else "P2"


def make(r, size):
    n = _size(r, size, 1, 9, 200, 1000)
    n -= n % 2 == 0 and r.random() < 0.5
    while True:
        p = r.choice((0.5, 0.5, 0.2, 0.9, 1))
        half = "".join("01"[r.random() < p] for _ in range(n // 2))
        s = half + r.choice("0001") * (n % 2) + half[::-1]
        if "0" in s:
            return {"s": s}


def write(s):
    return f"{len(s)}\n{s}\n"
