"""Arpa and a game with Mojtaba (Codeforces 850C): choose a prime power that divides some number of the list, and
divide by it every number that it divides. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 100), "a": (1, 10**9)}
SAY = ("Mojtaba", "Arpa")


def is_prime(p):
    return all(p % d for d in range(2, int(p**0.5) + 1))


def moves(a: tuple[int, ...]):
    for p in filter(is_prime, range(2, max(a) + 1)):
        power = p
        while any(x % power == 0 for x in a):
            yield tuple(x // power if x % power == 0 else x for x in a)
            power *= p
