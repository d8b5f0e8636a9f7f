"""Collecting Pancakes (Google Code Jam, 2023): claim stacks in a row. The answer is P1's total.

Each player's first claim lies in their own range; `ranges` is P1's two ends, then P2's, counted from 1.
Later claims must be next to one's own stacks. A player who cannot claim is skipped.
"""

from itertools import combinations_with_replacement, product

from perfectplay import Move

SCORING = True
STUCK = "pass"
LAYOUT = "T n stacks[n] ranges[4]"


def start(stacks: tuple[int, ...], ranges: tuple[int, int, int, int]):
    return stacks, ranges, (0,) * len(stacks)


def moves(stacks, ranges, owners, *, player):
    low, high = ranges[2 * player - 2 : 2 * player]
    for i, owner in enumerate(owners):
        allowed = player in owners[max(0, i - 1) : i + 2] if player in owners else low <= i + 1 <= high
        if allowed and not owner:
            # Every stack is claimed in the end, so P2 does best by holding P1's total down.
            gain = stacks[i] if player == 1 else 0
            after = (*owners[:i], player, *owners[i + 1 :])
            yield Move((stacks, ranges, after), gain, name=f"claim stack {i + 1}")


def cases(size):
    spans = list(combinations_with_replacement(range(1, size + 1), 2))
    for stacks, first, second in product(product((1, 2, 5), repeat=size), spans, spans):
        if second[0] < second[1] or not first[0] <= second[0] <= first[1]:  # P2 is sure of a first claim.
            yield {"stacks": stacks, "ranges": first + second}
