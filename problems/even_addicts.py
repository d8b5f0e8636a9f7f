"""Codeforces 1738C: take any element in turn; Alice wins if her sum is even."""


def start(a: tuple[int, ...]):
    return tuple(sorted(a)), 0


def outcome(a, parity, *, player):
    if not a:
        return "win" if (parity == 0) == (player == 1) else "loss"
    return None


def moves(a, parity, *, player):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1 :], (parity + x) % 2 if player == 1 else parity


def valid(a):
    return 1 <= len(a) <= 100 and all(abs(x) <= 10**9 for x in a)


def formula(a):
    odd = sum(x % 2 for x in a)
    even = len(a) - odd
    return odd % 4 in (0, 3) or (odd % 4 == 1 and even % 2 == 1)
