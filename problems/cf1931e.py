"""Anna and the Valentine's Day Gift (Codeforces 1931E): P1 reverses the digits of a number, dropping leading zeros. P2
joins two numbers in either order. When P2 cannot move, he wins if the last number is at least 10^m."""

from itertools import combinations

FORMAT = 2
LAYOUT = "T / n m / a[n]"
LIMITS = {"T": (1, 10**4), "n": (1, 2 * 10**5), "m": (0, 2 * 10**6), "a": (1, 10**9), "sum(n)": (1, 2 * 10**5)}
SAY = ("Anna", "Sasha")


def outcome(a, *, m: int, player):
    if player == 2 and len(a) == 1:
        return "P2" if a[0] >= 10**m else "P1"
    return None


def moves(a: tuple[int, ...], *, player):
    if player == 1:
        for i, x in enumerate(a):
            yield (*a[:i], int(str(x)[::-1]), *a[i + 1 :])
    else:
        for i, j in combinations(range(len(a)), 2):
            rest = a[:i] + a[i + 1 : j] + a[j + 1 :]
            yield (*rest, int(str(a[i]) + str(a[j])))
            yield (*rest, int(str(a[j]) + str(a[i])))
