"""Codeforces 1931E Anna and the Valentine's Day Gift: Anna reverses, Sasha joins and wants at least 10^m."""

LAYOUT = "T n m a[n]"


def outcome(a, *, m, player):
    if player == 2 and len(a) == 1:
        return "win" if len(str(a[0])) > m else "loss"
    return None


def moves(a: tuple[int, ...], *, m: int, player):
    for i, x in enumerate(a):
        rest = a[:i] + a[i + 1 :]
        if player == 1:
            yield tuple(sorted((*rest, int(str(x)[::-1]))))
        else:
            for j, y in enumerate(rest):
                yield tuple(sorted(rest[:j] + rest[j + 1 :] + (int(f"{x}{y}"),)))


def valid(a, *, m):
    return 1 <= len(a) <= 200000 and 0 <= m <= 2 * 10**6 and all(1 <= x <= 10**9 for x in a)


def formula(a, *, m):
    z = sorted((len(str(x)) - len(str(x).rstrip("0")) for x in a), reverse=True)
    return sum(len(str(x)) for x in a) - sum(z[::2]) <= m
