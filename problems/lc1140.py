"""Stone Game II (LeetCode 1140): take the first x piles that remain, where 1 <= x <= 2m. Then m, which starts at 1,
becomes max(m, x). The answer is the number of stones that P1 gets."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / piles[n]"
LIMITS = {"n": (1, 100), "piles": (1, 10**4)}
SCORING = True
ASK = "first"


def start(piles: tuple[int, ...]):
    return piles, 1


def moves(piles, m):
    for x in range(1, min(2 * m, len(piles)) + 1):
        yield Move((piles[x:], max(m, x)), gain=sum(piles[:x]))
