"""Codeforces 1537D: subtract a divisor of n other than 1 and n."""


def moves(n: int):
    for d in range(2, n):
        if n % d == 0:
            yield n - d


def valid(n):
    return 1 <= n <= 10**9


def formula(n):
    if n % 2:
        return "P2"
    if n & (n - 1):
        return "P1"
    return "P1" if (n.bit_length() - 1) % 2 == 0 else "P2"
