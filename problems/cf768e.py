"""Game of Stones (Codeforces 768E): take any stones from one pile, but never an amount already taken from that pile.
Who cannot move loses. The judge asks whether P2 wins."""

FORMAT = 2
LAYOUT = "n / s[n]"
LIMITS = {"n": (1, 10**6), "s": (1, 60)}
SAY = ("NO", "YES")


def start(s: tuple[int, ...]):
    return tuple((size, frozenset()) for size in s)


def moves(piles):
    for i, (size, used) in enumerate(piles):
        for take in range(1, size + 1):
            if take not in used:
                yield (*piles[:i], (size - take, used | {take}), *piles[i + 1 :])


def parts(piles):
    return [(pile,) for pile in piles]
