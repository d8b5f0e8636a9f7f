"""Exchange Game (AtCoder ABC380 F): P1 holds the cards a, P2 holds b, and c lie on the table. Put a card on the table,
and then take a smaller one from it if you wish. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n m l / a[n] / b[m] / c[l]"
LIMITS = {"n": (1, 10), "m": (1, 10), "l": (1, 10), "n+m+l": (3, 12), "a": (1, 10**9), "b": (1, 10**9), "c": (1, 10**9)}
SAY = ("Takahashi", "Aoki")


def add(cards, card):
    return tuple(sorted((*cards, card)))


def moves(a: tuple[int, ...], b: tuple[int, ...], c: tuple[int, ...]):
    # a is always the hand of the player to move.
    for i, card in enumerate(a):
        hand = a[:i] + a[i + 1 :]
        yield b, hand, add(c, card)
        for j, other in enumerate(c):
            if other < card:
                yield b, add(hand, other), add(c[:j] + c[j + 1 :], card)
