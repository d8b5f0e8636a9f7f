"""Dealing a position to play."""

from itertools import islice
from random import Random

from perfectplay.cases.sampler import Sampler
from perfectplay.cases.source import Cases
from perfectplay.model.errors import InputError
from perfectplay.model.game import Game
from perfectplay.model.rules import Case, Rules

EXPERT_SIZES = (5, 7)
SIZES = (12, 12, 12, 11, 10, 16, 20, 8)
HOOK_SIZES = (5, 6, 4, 7, 3, 8, 2, 1, 0)
"""The sizes to try, in order. Those of a user's `cases` usually count vertices or rows, so they are lower."""
TRIES_AT_A_SIZE = 5


def deal(rules: Rules, given: Case, rng: Random) -> Case:
    """A small valid case, with a choice of moves if one turns up."""
    if rules.expert and rules.expert.deal:
        return rules.complete(rules.expert.deal(rng, rng.randint(*EXPERT_SIZES)) | given)
    cases = Cases(rules, given)
    sampler = Sampler(cases, rng)
    dealt = None
    for size in HOOK_SIZES if cases.hook else SIZES:
        for _ in range(TRIES_AT_A_SIZE):
            if case := sampler.valid_case(size):
                dealt = case
                if _has_a_choice(Game(rules, case), case):
                    return case
    if dealt is None:
        raise InputError(f"found no valid input of {rules.name} to deal: give one")
    return dealt


def _has_a_choice(game: Game, case: Case) -> bool:
    turn = game.turn(game.start(case))
    return not isinstance(turn, int) and len(list(islice(turn, 2))) == 2
