"""Brute force for the three main games, written from their rules. It shares no code with the package."""

from functools import cache
from itertools import permutations, product


@cache
def can_be_raised(values):
    if len(values) <= 5:  # The literal meaning; past that, the rules' own restatement of it.
        return any(all(map(int.__le__, values, goal)) for goal in permutations(range(1, len(values) + 1)))
    return all(value <= place + 1 for place, value in enumerate(sorted(values)))


def permutation_moves(values):
    raised = [(*values[:at], values[at] + 1, *values[at + 1 :]) for at in range(len(values))]
    return [after for after in raised if can_be_raised(tuple(sorted(after)))]


@cache
def permutation_wins(values):
    return any(not permutation_wins(tuple(sorted(after))) for after in permutation_moves(values))


@cache
def palindrome(rack, word="", player=1):
    """The winner, and the length of the game when the winner hurries and the loser resists."""
    if len(word) > 1 and word == word[::-1]:
        return 3 - player, 0
    if not rack:
        return 2, 0
    ends = [
        palindrome(rack.replace(letter, "", 1), longer, 3 - player)
        for letter in set(rack)
        for longer in (letter + word, word + letter)
    ]
    wins = [length for winner, length in ends if winner == player]
    return (player, 1 + min(wins)) if wins else (3 - player, 1 + max(length for _, length in ends))


@cache
def reduction_table(n, a, b, ceiling):
    """The score still to come in every position, by raising all scores from 0 until none changes."""
    states = {tuple(sorted(values)) for values in product(range(ceiling + 1), repeat=n)}
    score = dict.fromkeys(product(states, (1, 2)), 0)

    def after(values, at, value):
        return tuple(sorted((*values[:at], min(max(value, 0), ceiling), *values[at + 1 :])))

    while True:
        before = dict(score)
        for values in sorted(states):
            live = [(at, value) for at, value in enumerate(values) if value]
            score[values, 1] = max(((v <= a) + score[after(values, at, v - a), 2] for at, v in live), default=0)
            score[values, 2] = min((score[after(values, at, v + b), 1] for at, v in live), default=0)
        if score == before:
            return score


def partitions(total, most=None):
    if total == 0:
        yield ()
    for first in range(min(total, most or total), 0, -1):
        yield from ((first, *rest) for rest in partitions(total - first, first))


def racks(longest):
    """One rack for every pattern of letter counts."""
    for length in range(1, longest + 1):
        for counts in partitions(length):
            yield "".join(letter * count for letter, count in zip("abcdefgh", counts, strict=False))
