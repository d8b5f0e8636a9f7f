"""Codeforces 549C The Game of Parity: burn cities until k are left; P1 wants an odd total."""

LAYOUT = "n k a[n]"


def outcome(a, *, k, player):
    if len(a) == k:
        return "win" if (sum(a) % 2 == 1) == (player == 1) else "loss"
    return None


def moves(a: tuple[int, ...], *, k: int):
    for i in range(len(a)):
        yield a[:i] + a[i + 1 :]


def canonical(a):
    return tuple(sorted(x % 2 for x in a))


def valid(a, *, k):
    return 1 <= k <= len(a) <= 200000 and all(1 <= x <= 10**6 for x in a)


def formula(a, *, k):
    n = len(a)
    odd = sum(x % 2 for x in a)
    even, m = n - odd, n - k
    if m == 0:
        return odd % 2 == 1
    if m // 2 >= odd:
        return False
    if m % 2:
        return not (m // 2 >= even and k % 2 == 0)
    return m // 2 >= even and k % 2 == 1
