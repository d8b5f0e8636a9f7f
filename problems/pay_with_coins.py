"""LeetCode 3222: pay 115 with one of the x coins of 75 and four of the y coins of 10."""


def moves(x: int, y: int):
    if x > 0 and y > 3:
        yield x - 1, y - 4


def formula(x, y):
    return min(x, y // 4) % 2
