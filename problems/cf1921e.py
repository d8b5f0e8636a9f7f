"""Eat the Chip (Codeforces 1921E): on an h by w board Alice's chip steps down and Bob's up, straight or diagonally.
Who steps onto the other chip wins. If a player cannot move, it is a draw."""

FORMAT = 2
LAYOUT = "T / h w xa ya xb yb"
LIMITS = {
    "T": (1, 10**4),
    "h": (1, 10**6),
    "w": (1, 10**9),
    "xa": (1, "h"),
    "ya": (1, "w"),
    "xb": (1, "h"),
    "yb": (1, "w"),
    "sum(h)": (1, 10**6),
}
SAY = ("Alice", "Bob", "Draw")
STUCK = "draw"


def outcome(xa, ya, xb, yb):
    if (xa, ya) == (xb, yb):
        return "loss"
    return None


def moves(xa: int, ya: int, xb: int, yb: int, *, h: int, w: int, player):
    for dy in (-1, 0, 1):
        if player == 1:
            if xa < h and 1 <= ya + dy <= w:
                yield xa + 1, ya + dy, xb, yb
        elif xb > 1 and 1 <= yb + dy <= w:
            yield xa, ya, xb - 1, yb + dy


def valid(xa, ya, xb, yb):
    return (xa, ya) != (xb, yb)
