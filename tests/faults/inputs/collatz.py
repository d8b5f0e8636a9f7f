"""Players take turns at the Collatz step. Who faces 1 loses."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**10)}


def moves(n: int):
    if n > 1:
        yield n // 2 if n % 2 == 0 else 3 * n + 1
