"""Positions that play reaches, with their true values. They only help to choose what to prove."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Position
from perfectplay.model.rules import Case
from perfectplay.search.solver import Solver
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.sampler import Sampler

SMALLEST_CASES = 40
RANDOM_SIZES = (6, 10, 15, 25, 40, 60) * 10
POSITIONS, MOVES = 12, 6
"""How many positions of one case are sampled, and how many moves are followed from each."""
WORK = 30_000


class Sample(NamedTuple):
    values: Case
    """The fields and the parameters."""
    player: int
    value: int
    is_an_ending: bool = False


def gather_samples(cases: Cases, brute_force: BruteForce, seconds: float) -> list[Sample]:
    found: dict[object, Sample] = {}
    rng, rules = Random(0), cases.rules

    def walk(solver: Solver, start: Position) -> None:
        game, waiting = solver.game, [start]
        for _ in range(POSITIONS):
            if not waiting:
                return
            position = waiting.pop(rng.randrange(len(waiting)))
            turn, player = game.turn(position), position.player if rules.partisan else 1
            values = game.parameters | dict(zip(rules.fields, game.fields(position.state), strict=True))
            found[player, *values.values()] = Sample(values, player, solver.value(position), isinstance(turn, int))
            moves = [] if isinstance(turn, int) else list(islice(turn, 10 * MOVES))
            waiting += map(position.after, rng.sample(moves, min(MOVES, len(moves))))

    def gather() -> None:
        for case in _some_cases(cases, rng):
            brute_force.budget.max_work = brute_force.budget.work + WORK
            with suppress(PerfectPlayError):
                brute_force.answers.ask(case, walk)

    brute_force.until(time.monotonic() + seconds, gather)
    return list(found.values())


def _some_cases(cases: Cases, rng: Random) -> Iterator[Case]:
    yield from (case for _, case in islice(cases.in_order(), SMALLEST_CASES))
    sampler = Sampler(cases, rng)
    yield from filter(None, map(sampler.valid_case, sorted(RANDOM_SIZES)))
