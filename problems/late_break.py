"""A break cuts the moves short, far out."""

FORMAT = 2


def moves(n: int):
    for take in range(1, n + 1):
        if take > 10**11:
            break
        yield n - take


def formula(n):
    return n != 0
