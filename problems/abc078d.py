"""ABS (AtCoder ABC078 D): P1 holds the card z and P2 the card w. Draw one or more cards from the top of the deck a,
and keep the last in place of your own. When the deck is empty, the score is the absolute difference of the two cards
held, which P1 wants large and P2 small."""

FORMAT = 2
LAYOUT = "n z w / a[n]"
LIMITS = {"n": (1, 2000), "z": (1, 10**9), "w": (1, 10**9), "a": (1, 10**9)}
SCORING = True


def start(z: int, w: int, a: tuple[int, ...]):
    return a, z, w


def outcome(deck, mine, theirs, *, player):
    if deck:
        return None
    return abs(mine - theirs) if player == 1 else -abs(mine - theirs)


def moves(deck, mine, theirs):
    for i, card in enumerate(deck):
        yield deck[i + 1 :], theirs, card
