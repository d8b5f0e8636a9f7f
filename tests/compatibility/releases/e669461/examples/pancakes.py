"""Collecting Pancakes (Google Code Jam, 2023): claim stacks in a row. The answer is P1's total.

Each player's first claim lies in their own range; `ranges` is P1's two ends, then P2's, counted from 1.
Later claims must be next to one's own stacks. A player who cannot claim is skipped.
"""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / stacks[n] / ranges[4]"
LIMITS = {"T": (1, 100), "n": (2, 100), "stacks": (1, 10**9), "ranges": (1, "n")}
PREFIX = "Case #{case}: "
SCORING = True
STUCK = "pass"
ASK = "first"


def start(stacks: tuple[int, ...], ranges: tuple[int, int, int, int]):
    return stacks, ranges, range(0), range(0)


def moves(stacks, ranges, first, second, *, player):
    mine, theirs = (first, second) if player == 1 else (second, first)
    low, high = ranges[2 * player - 2 : 2 * player]
    for i in (mine.start - 1, mine.stop) if mine else range(low - 1, high):
        if 0 <= i < len(stacks) and i not in theirs:
            grown = range(min(i, mine.start), max(i + 1, mine.stop)) if mine else range(i, i + 1)
            claimed = (grown, second) if player == 1 else (first, grown)
            yield Move((stacks, ranges, *claimed), gain=stacks[i], name=f"claim stack {i + 1}")


def valid(stacks, ranges):
    """P2 is sure of a first claim."""
    low, high, other_low, other_high = ranges
    return low <= high and (other_low < other_high or (other_low == other_high and not low <= other_low <= high))


def show(stacks, ranges, first, second):
    return " ".join("P1" if i in first else "P2" if i in second else str(size) for i, size in enumerate(stacks))
