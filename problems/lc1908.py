"""Game of Nim (LeetCode 1908): take any stones from one pile. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n / piles[n]"
LIMITS = {"n": (1, 7), "piles": (1, 7)}
SAY = ("true", "false")


def moves(piles: tuple[int, ...]):
    for i, size in enumerate(piles):
        for left in range(size):
            yield (*piles[:i], left, *piles[i + 1 :])


def parts(piles):
    return [(size,) for size in piles]
