"""HackerRank, Tower Breakers Revisited: cut one of the heaps to a proper divisor of its size."""

from functools import reduce
from math import isqrt
from operator import xor


def divisors(n):
    return {d for low in range(1, isqrt(n) + 1) if n % low == 0 for d in (low, n // low)}


def moves(heaps: tuple[int, ...]):
    for i, size in enumerate(heaps):
        for left in divisors(size) - {size}:
            yield (*heaps[:i], left, *heaps[i + 1 :])


def parts(heaps):
    return [(size,) for size in heaps]


def valid(heaps):
    return min(heaps) > 0


def count_prime_factors(n):
    count, p = 0, 2
    while p * p <= n:
        if n % p == 0:
            n //= p
            count += 1
        else:
            p += 1
    return count + 1 if n > 1 else count


def formula(heaps):
    return reduce(xor, map(count_prime_factors, heaps), 0) != 0
