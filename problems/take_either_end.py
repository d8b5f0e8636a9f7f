"""Take the number at either end of a row of any length; the larger total wins. No formula is known."""

from perfectplay import Move

SCORING = True
ASK = "winner"


def moves(a: tuple[int, ...]):
    if a:
        yield Move(a[1:], gain=a[0])
        yield Move(a[:-1], gain=a[-1])
