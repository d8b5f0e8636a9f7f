"""Stone Game IV (LeetCode 1510): take a positive square number of stones from a pile. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"n": (1, 10**5)}
SAY = ("true", "false")


def moves(n: int):
    k = 1
    while k * k <= n:
        yield n - k * k
        k += 1
