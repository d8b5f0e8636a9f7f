"""Take 1 to k stones from your own heap: a is P1's, and b is P2's."""


def moves(a: int, b: int, *, k: int, player):
    own = a if player == 1 else b
    for take in range(1, min(k, own) + 1):
        yield (a - take, b) if player == 1 else (a, b - take)


def valid(a, b, *, k):
    return k > 0


def formula(a, b, *, k):
    return a > b
