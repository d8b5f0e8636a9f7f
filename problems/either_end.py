"""Take the number at either end of a row, and score it. What is left is row[i:j]."""

from perfectplay import Move

SCORING = True


def start(*, row: tuple[int, ...]):
    return 0, len(row)


def moves(i: int, j: int, *, row: tuple[int, ...]):
    if i < j:
        yield Move((i + 1, j), row[i])
        yield Move((i, j - 1), row[j - 1])
