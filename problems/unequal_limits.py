"""AtCoder ARC046 B: P1 takes 1..a stones, P2 takes 1..b; who takes the last wins."""


def moves(n: int, *, a: int, b: int, player):
    for t in range(1, min(n, a if player == 1 else b) + 1):
        yield n - t


def valid(n, *, a, b):
    return all(1 <= x <= 10**9 for x in (n, a, b))


def formula(n, *, a, b):
    if n <= a:
        return True
    return n % (a + 1) != 0 if a == b else a > b
