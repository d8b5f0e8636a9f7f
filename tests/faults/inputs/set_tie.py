"""Take 1 to 4 stones, and score the last digit of what you leave. P2 is a bot that always leaves the dearest heap."""

from perfectplay import Move

FORMAT = 2
SCORING = True


def price(m):
    return m * m % 1009


def moves(n: int, *, player):
    choices = {n - t for t in (1, 2, 3, 4) if t <= n}
    if player == 2 and choices:
        choices = {max(choices, key=price)}
    for m in choices:
        yield Move(m, gain=m % 10)
