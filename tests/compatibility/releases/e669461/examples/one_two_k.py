"""1-2-K Game (Codeforces 1194D): take 1, 2 or k stones from one heap. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n k"
LIMITS = {"T": (1, 100), "n": (0, 10**9), "k": (3, 10**9)}
SAY = ("Alice", "Bob")


def moves(n: int, *, k: int):
    for take in (1, 2, k):
        if take <= n:
            yield n - take


def formula(n, *, k):
    if k % 3 == 0:
        n %= k + 1
    return n % 3 != 0 or (n == k and k % 3 == 0)
