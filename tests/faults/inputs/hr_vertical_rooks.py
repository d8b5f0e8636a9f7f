"""Vertical Rooks (HackerRank): each player has a rook in each column of an n by n board, and slides one up or down,
never onto or past the other rook. Who cannot move loses. The judge's player-2, who owns r2, moves first."""

FORMAT = 2
LAYOUT = "T / n / (r1)[n] / (r2)[n]"
LIMITS = {"T": (1, 10), "n": (2, 2000), "r1": (1, "n"), "r2": (1, "n")}
SAY = ("player-2", "player-1")


def moves(r1: tuple[int, ...], r2: tuple[int, ...], *, player):
    own, other = (r2, r1) if player == 1 else (r1, r2)
    for i, row in enumerate(own):
        for step in (1, -1):
            to = row + step
            while 1 <= to <= len(own) and to != other[i]:
                moved = (*own[:i], to, *own[i + 1 :])
                yield (r1, moved) if player == 1 else (moved, r2)
                to += step


def valid(r1, r2):
    return all(a != b for a, b in zip(r1, r2, strict=False))
