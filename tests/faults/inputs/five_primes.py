"""Take any number of stones that has at most five different prime factors. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**9)}


def prime_factors(x):
    count, p = 0, 2
    while p * p <= x:
        if x % p == 0:
            count += 1
            while x % p == 0:
                x //= p
        p += 1
    return count + (x > 1)


def moves(n: int):
    for take in range(n, 0, -1):
        if prime_factors(take) <= 5:
            yield n - take
