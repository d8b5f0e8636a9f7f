"""Connect Four as two bitboards: the stones of the player to move, and all stones. A column has a spare top bit."""


def start():
    return 0, 0


def outcome(mine: int, taken: int, *, columns: int, rows: int):
    theirs = mine ^ taken
    for step in (1, rows, rows + 1, rows + 2):
        pairs = theirs & theirs >> step
        if pairs & pairs >> 2 * step:
            return "loss"
    return "draw" if taken.bit_count() == columns * rows else None


def moves(mine: int, taken: int, *, columns: int, rows: int):
    for column in range(columns):
        bottom = 1 << column * (rows + 1)
        if not taken & bottom << rows - 1:
            yield mine ^ taken, taken | taken + bottom
