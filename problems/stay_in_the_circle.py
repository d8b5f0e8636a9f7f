"""Codeforces 1451D Circle Game: step k right or up, staying within distance d of the origin."""

from math import isqrt


def start(d: int, k: int):
    return 0, 0, d, k


def moves(x, y, d, k):
    if (x + k) ** 2 + y * y <= d * d:
        yield x + k, y, d, k
    if x * x + (y + k) ** 2 <= d * d:
        yield x, y + k, d, k


def valid(d, k):
    return 1 <= k <= d <= 10**5


def formula(d, k):
    z = isqrt(d * d // (2 * k * k))
    return (z * z + (z + 1) ** 2) * k * k <= d * d
