"""AtCoder ABC059 D: take 2i stones from one pile, put i on the other."""


def moves(x: int, y: int):
    for i in range(1, x // 2 + 1):
        yield x - 2 * i, y + i
    for i in range(1, y // 2 + 1):
        yield x + i, y - 2 * i


def valid(x, y):
    return 0 <= x <= 10**18 and 0 <= y <= 10**18


def formula(x, y):
    return abs(x - y) > 1
