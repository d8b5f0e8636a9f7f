"""AtCoder AGC020 A Move and Win: each moves their own token one cell along a strip."""

LAYOUT = "n a b"


def moves(a: int, b: int, *, n: int, player):
    for d in (-1, 1):
        if player == 1:
            if 1 <= a + d <= n and a + d != b:
                yield a + d, b
        elif 1 <= b + d <= n and b + d != a:
            yield a, b + d


def valid(a, b, *, n):
    return 1 <= a < b <= n <= 100


def formula(a, b):
    return (b - a) % 2 == 0
