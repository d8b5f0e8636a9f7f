"""Every move flips the parity of the distance left, so P1 wins if n + m is odd."""

SOURCE = "Codeforces 1719A, Chip Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [
    ("6\n1 1\n1 4\n5 6\n2 2\n6 3\n999999999 1000000000\n", "Tonya\nBurenka\nBurenka\nTonya\nBurenka\nBurenka\n"),
]


def answer(n, m):
    return "P1" if (n + m) % 2 else "P2"


def make(r, size):
    if size == "small":
        return {"n": r.randint(1, 14), "m": r.randint(1, 14)}
    top = r.choice((300, 10**5)) if size == "medium" else 10**9
    return {name: r.choice((r.randint(1, top),) * 3 + (top, top - 1, r.randint(1, 3))) for name in "nm"}


def write(n, m):
    return f"{n} {m}\n"
