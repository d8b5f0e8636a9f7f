"""AtCoder ABC088 B Card Game for Two: take any card, and score its number."""

from perfectplay import Move

SCORING = True


def moves(a: tuple[int, ...]):
    for i, card in enumerate(a):
        yield Move(a[:i] + a[i + 1 :], gain=card)


def canonical(a):
    return tuple(sorted(a))


def formula(a):
    cards = sorted(a, reverse=True)
    return sum(cards[::2]) - sum(cards[1::2])
