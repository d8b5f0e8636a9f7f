"""Stamp Game (AtCoder ABC228 F): P1 paints an h1 by w1 rectangle of a grid black, then P2 paints an h2 by w2 one white.
The answer is the sum of the black squares, which P1 wants large and P2 small."""

FORMAT = 2
LAYOUT = "h w h1 w1 h2 w2 / a[h][w]"
LIMITS = {
    "h": (2, 1000),
    "w": (2, 1000),
    "h1": (1, "h"),
    "w1": (1, "w"),
    "h2": (1, "h"),
    "w2": (1, "w"),
    "a": (1, 10**9),
}
SCORING = True


def start(*, a: tuple[tuple[int, ...], ...]):
    return frozenset(), 0


def outcome(black, pressed, *, a):
    return sum(a[y][x] for y, x in black) if pressed == 2 else None


def moves(black, pressed, *, h: int, w: int, h1: int, w1: int, h2: int, w2: int, player):
    tall, wide = (h1, w1) if player == 1 else (h2, w2)
    for i in range(h - tall + 1):
        for j in range(w - wide + 1):
            stamp = {(y, x) for y in range(i, i + tall) for x in range(j, j + wide)}
            yield (black | stamp if player == 1 else black - stamp), pressed + 1
