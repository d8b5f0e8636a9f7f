"""HackerRank, Game of Stones: take 2, 3 or 5 stones from one heap."""


def moves(n: int):
    return [n - k for k in (2, 3, 5) if k <= n]


def formula(n):
    return n % 7 > 1
