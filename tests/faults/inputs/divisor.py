"""Divisor Game: subtract a proper divisor."""

FORMAT = 2
LAYOUT = "n"
LIMITS = {"n": (1, 1000)}
SAY = ("true", "false")


def moves(n: int):
    return [n - d for d in range(1, n) if n % d == 0]
