"""Stone Game (LeetCode 877): take the pile at either end of a row. The larger total wins.

The row has an even length and an odd total. The formula holds only then.
"""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / piles[n]"
LIMITS = {"n": (2, 500), "piles": (1, 500)}
SAY = ("true", "false")
SCORING = True
ASK = "winner"


def moves(piles: tuple[int, ...]):
    if piles:
        yield Move(piles[1:], gain=piles[0], name="take the left pile")
        yield Move(piles[:-1], gain=piles[-1], name="take the right pile")


def valid(piles):
    return len(piles) % 2 == 0 and sum(piles) % 2 == 1


def formula(piles):
    return "P1"
