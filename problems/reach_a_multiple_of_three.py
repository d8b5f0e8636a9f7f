"""Codeforces 1899A Game with Integers: add or subtract 1; Vanya needs a multiple of 3 after his move."""

ENDLESS = "P2"


def outcome(n, *, player):
    if player == 2 and n % 3 == 0:
        return "loss"
    return None


def moves(n: int):
    return [n - 1, n + 1]


def bound(n):
    return n % 3000


def valid(n):
    return 1 <= n <= 1000


def formula(n):
    return n % 3 != 0
