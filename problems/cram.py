"""Cram: cover two adjacent free cells of a board with a domino."""


def start(rows: int, columns: int):
    return frozenset((r, c) for r in range(rows) for c in range(columns))


def moves(free):
    for r, c in free:
        for other in ((r + 1, c), (r, c + 1)):
            if other in free:
                yield free - {(r, c), other}
