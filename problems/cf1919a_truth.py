"""Every coin can be spent, so the parity of the total decides."""

SOURCE = "Codeforces 1919A, Wallet Exchange"
KIND = "closed"
SECONDS = 1
SAMPLES = [
    ("5\n1 1\n1 4\n5 3\n4 5\n11 9\n", "Bob\nAlice\nBob\nAlice\nBob\n"),
]


def answer(a, b):
    return "P1" if (a + b) % 2 else "P2"


def make(r, size):
    top = {"small": 14, "medium": 2000, "full": 10**9}[size]
    return {name: r.choice((1, top, *(r.randint(1, top) for _ in range(6)))) for name in "ab"}


def write(a, b):
    return f"{a} {b}\n"
