"""Misère: count up by 1 to 4, and who passes n loses."""

FORMAT = 2
LIMITS = {"n": (1, 10**18)}


def start(n: int):
    return 0, n


def outcome(count, n):
    return "win" if count > n else None


def moves(count, n):
    return [(count + step, n) for step in range(1, 5)]


def formula(n):
    return n % 5 != 0
