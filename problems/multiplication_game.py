"""Kattis, A Multiplication Game: p = 1; multiply by 2..9; who first reaches p >= n wins."""


def start(n: int):
    return 1, n


def outcome(p, n):
    if p >= n:
        return "loss"
    return None


def moves(p, n):
    for k in range(2, 10):
        yield p * k, n


def valid(n):
    return 1 < n < 4294967295


def formula(n):
    while n > 18:
        n = (n + 17) // 18
    return n <= 9
