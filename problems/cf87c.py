"""Interesting Game (Codeforces 87C): split a pile into two or more piles of consecutive sizes. Who cannot move loses.
The answer is the fewest piles into which a winning first move splits the one pile of n, or -1."""

FORMAT = 2
LAYOUT = "n"
LIMITS = {"n": (1, 10**5)}


def splits(pile):
    for k in range(2, pile + 1):
        rest = pile - k * (k - 1) // 2
        if rest >= k and rest % k == 0:
            yield tuple(range(rest // k, rest // k + k))


def start(n: int, *, first: int = 0):
    """The pile, or the position after it is split into `first` piles."""
    return next((split for split in splits(n) if len(split) == first), (n,))


def moves(piles):
    for i, pile in enumerate(piles):
        for split in splits(pile):
            yield tuple(sorted(piles[:i] + split + piles[i + 1 :]))


def answer(solve, n):
    for split in splits(n):
        if solve(n, first=len(split)).answer == "P2":
            return len(split)
    return -1
