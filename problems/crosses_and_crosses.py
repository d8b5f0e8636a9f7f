"""POJ 3537 Crosses and Crosses: three crosses in a row win, so a cross bars two cells on each side."""


def start(n: int):
    return (n,)


def moves(strips):
    for k, n in enumerate(strips):
        for i in range(n):
            yield (*strips[:k], max(0, i - 2), max(0, n - i - 3), *strips[k + 1 :])


def parts(strips):
    return [(n,) for n in strips]


def valid(n):
    return 3 <= n <= 2000


G = [0]


def formula(n):
    while len(G) <= n:
        m = len(G)
        seen = {G[max(0, i - 2)] ^ G[max(0, m - i - 3)] for i in range(m)}
        G.append(next(g for g in range(m + 2) if g not in seen))
    return G[n] != 0
