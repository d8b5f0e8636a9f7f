"""Codeforces 2003B Turtle and Piggy 2: merge neighbours into their max (P1) or min (P2)."""

SCORING = True


def outcome(a, *, player):
    if len(a) == 1:
        return a[0] if player == 1 else -a[0]
    return None


def moves(a: tuple[int, ...], *, player):
    f = max if player == 1 else min
    for i in range(len(a) - 1):
        yield (*a[:i], f(a[i], a[i + 1]), *a[i + 2 :])


def valid(a):
    return 2 <= len(a) <= 10**5 and all(1 <= x <= 10**5 for x in a)


def formula(a):
    return sorted(a)[len(a) // 2]
