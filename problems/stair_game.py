"""CSES 1099 Stair Game: move any number of balls one stair down."""


def moves(p: tuple[int, ...]):
    for k in range(1, len(p)):
        for t in range(1, p[k] + 1):
            yield (*p[: k - 1], p[k - 1] + t, p[k] - t, *p[k + 1 :])


def valid(p):
    return 1 <= len(p) <= 200000 and all(0 <= x <= 10**9 for x in p)


def formula(p):
    x = 0
    for v in p[1::2]:
        x ^= v
    return x != 0
