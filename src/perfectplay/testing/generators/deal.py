"""Dealing a position to play."""

import time
from itertools import islice
from random import Random
from typing import NamedTuple

from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.rules import Case, Rules
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.extents import Extents
from perfectplay.testing.generators.sampler import Sampler

EXPERT_SIZES = (5, 7)
SIZES = (12, 12, 11, 10, 16, 20, 26, 40, 70, 8)
HOOK_SIZES = (5, 6, 4, 7, 3, 8, 2, 1, 0)
"""The sizes to try, in order. Those of a user's `cases` usually count vertices or rows, so they are lower."""
TRIES_AT_A_SIZE = 5
ENOUGH_POSITIONS, MOST_MOVES = 24, 1500
"""The positions that make a game more than a glance, and the moves past which it may be slow to solve."""
PLAIN_NUMBER = 100
SECONDS = 0.6
"""The time after which the best case so far is dealt."""


class Playability(NamedTuple):
    """How well a case suits play. Earlier fields count for more."""

    has_a_choice: bool
    is_small: bool
    has_plain_numbers: bool
    positions: int


BEST = Playability(has_a_choice=True, is_small=True, has_plain_numbers=True, positions=ENOUGH_POSITIONS)
WORST = Playability(has_a_choice=False, is_small=False, has_plain_numbers=False, positions=-1)


def deal(rules: Rules, given: Case, rng: Random) -> Case:
    """A small valid case, and one worth playing if that turns up."""
    if rules.expert and rules.expert.deal:
        return rules.complete(rules.expert.deal(rng, rng.randint(*EXPERT_SIZES)) | given)
    cases = Cases(rules, given)
    sampler = Sampler(cases, rng)
    dealt: list[tuple[Playability, Case]] = []
    deadline = time.monotonic() + SECONDS
    for size in HOOK_SIZES if cases.hook else SIZES:
        for _ in range(TRIES_AT_A_SIZE):
            if case := sampler.valid_case(size):
                try:
                    dealt.append((_merit(cases, case, deadline), case))
                except RulesError:  # It is dealt only if no other turns up, and play then shows the fault.
                    dealt.append((WORST, case))
                if dealt[-1][0] == BEST or time.monotonic() > deadline:
                    return _best(dealt)
    if not dealt:
        raise InputError(f"found no valid input of {rules.name} to deal: give one")
    return _best(dealt)


def _best(dealt: list[tuple[Playability, Case]]) -> Case:
    return max(dealt, key=lambda pair: pair[0])[1]


def _merit(cases: Cases, case: Case, deadline: float) -> Playability:
    game = Game(cases.rules, case)
    positions, counts = [game.start(case)], []
    seen, left = set(positions), MOST_MOVES
    for position in positions:
        turn = game.turn(position)
        moves = [] if isinstance(turn, int) else list(islice(turn, left))
        counts.append(len(moves))
        left = left - len(moves) if time.monotonic() < deadline else 0
        if not left:
            break
        new = [
            after for after in dict.fromkeys(game.bounded(position.after(one)) for one in moves) if after not in seen
        ]
        seen.update(new)
        positions += new
    extents = Extents(cases.free)
    extents.add(case)
    numbers = (abs(end) for extent in extents.by_name.values() for end in extent.numbers or ())
    is_plain = max(numbers, default=0) <= PLAIN_NUMBER
    return Playability(counts[0] > 1, left > 0, is_plain, min(len(seen), ENOUGH_POSITIONS) if left else 0)
