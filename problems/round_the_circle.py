"""Codeforces 1695B: piles in a circle; take from the current pile, and the next player takes from the next."""


def moves(a: tuple[int, ...]):
    for left in range(a[0]):
        yield (*a[1:], left)


def valid(a):
    return 1 <= len(a) <= 50 and min(a) >= 1


def formula(a):
    return len(a) % 2 == 1 or a.index(min(a)) % 2 == 1
