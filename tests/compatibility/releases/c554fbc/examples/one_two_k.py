"""1-2-K Game (Codeforces 1194D): take 1, 2 or k stones from one heap. Who cannot move loses."""

LAYOUT = "T n k"


def moves(n: int, *, k: int):
    for take in (1, 2, k):
        if take <= n:
            yield n - take


def valid(n, *, k):
    return n >= 0 and k >= 3


def formula(n, *, k):
    if k % 3 == 0:
        n %= k + 1
    return n % 3 != 0 or (n == k and k % 3 == 0)
