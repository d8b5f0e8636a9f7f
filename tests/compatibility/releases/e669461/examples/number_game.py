"""Number Game (Codeforces 1370C): divide n by an odd divisor above 1, or subtract 1 if n > 1.

Who cannot move loses.
"""

from math import isqrt

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**9)}
SAY = ("Ashishgup", "FastestFinger")


def moves(n: int):
    for low in range(1, isqrt(n) + 1):
        if n % low == 0:
            for divisor in {low, n // low}:
                if divisor > 1 and divisor % 2:
                    yield n // divisor
    if n > 1:
        yield n - 1


def formula(n):
    half = n // 2
    twice_odd_prime = n % 4 == 2 and half > 1 and all(half % d for d in range(3, isqrt(half) + 1, 2))
    return n == 2 or not (n & (n - 1) == 0 or twice_odd_prime)
