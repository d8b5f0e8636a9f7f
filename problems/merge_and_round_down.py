"""Codeforces 1916C Training Before the Olympiad: merge two numbers into their sum rounded down to even."""

SCORING = True


def outcome(a, *, player):
    if len(a) == 1:
        return a[0] if player == 1 else -a[0]
    return None


def moves(a: tuple[int, ...]):
    for j in range(len(a)):
        for i in range(j):
            yield tuple(sorted(a[:i] + a[i + 1 : j] + a[j + 1 :] + ((a[i] + a[j]) // 2 * 2,)))


def valid(a):
    return 1 <= len(a) <= 10**5 and all(1 <= x <= 10**9 for x in a)


def formula(a):
    if len(a) == 1:
        return a[0]
    odd = sum(x % 2 for x in a)
    return sum(a) - odd // 3 - (odd % 3 == 1)
