"""Codeforces 255E Furlo and Rublo, one pile: x becomes y < x with x^(1/4) <= y <= x^(1/2)."""


def moves(x: int):
    y = 0
    while y * y <= x:
        if y < x and y**4 >= x:
            yield y
        y += 1


def valid(x):
    return 1 <= x <= 777777777777


def formula(x):
    return not (x <= 3 or 82 <= x <= 6723)
