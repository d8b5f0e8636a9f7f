"""Bob can always reply exactly when n is a multiple of 4."""

SOURCE = "Codeforces 2123A, Blackboard Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [
    ("5\n2\n4\n5\n7\n100\n", "Alice\nBob\nAlice\nAlice\nBob\n"),
]


def answer(n):
    return "P1" if n % 4 else "P2"


def make(r, size):
    return {"n": r.randint(*{"small": (1, 12), "medium": (13, 50), "full": (85, 100)}[size])}


def write(n):
    return f"{n}\n"
