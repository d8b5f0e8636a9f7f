"""A token on a ring of n cells steps 1 on or 7 back, or jumps to three times its cell if that is odd.

Landing on a multiple of 97 wins.
"""


def outcome(cell: int):
    return "loss" if cell % 97 == 0 else None


def moves(cell: int, *, n: int):
    yield (cell + n - 7) % n
    yield (cell + 1) % n
    if cell % 2:
        yield cell * 3 % n
