"""HackerRank, Tower Breakers: n towers of height m; cut one to a proper divisor."""


def start(n: int, m: int):
    return (m,) * n


def moves(towers):
    for i, h in enumerate(towers):
        for d in range(1, h):
            if h % d == 0:
                yield tuple(sorted((*towers[:i], d, *towers[i + 1 :])))


def valid(n, m):
    return 1 <= n <= 10**6 and 1 <= m <= 10**6


def formula(n, m):
    return m > 1 and n % 2 == 1
