"""Inputs beyond the reach of search, solved by the table that the passes make of the rules."""

import time
from random import Random

from perfectplay.search.tables.race import Race, may_have_a_table
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.sampler import Sampler

LEAST_SECONDS = 2.5
"""The least time in which a table can be made and used."""
SIZES, FURTHER_SIZES = (30, 100, 300, 1000), (10**4, 10**5)
"""About how large the lengths and numbers are. The further ones are for a game of one number."""
DRAWS = 8


def solved_by_a_table(cases: Cases, brute_force: BruteForce, rng: Random, deadline: float) -> list[Solved]:
    """Solves random inputs of growing sizes until the deadline. Returns none if the rules have no table."""
    rules, budget = brute_force.rules, brute_force.command_budget
    has_time = deadline - time.monotonic() >= LEAST_SECONDS
    if not has_time or brute_force.grundy or not may_have_a_table(rules, budget, brute_force.compiled):
        return []
    sampler, is_one_number = Sampler(cases, rng), [argument.shape.depth for argument in cases.free] == [0]
    sizes = (*SIZES, *(FURTHER_SIZES if is_one_number else ()))
    drawn = (sampler.large(size) for size in sizes for _ in range(DRAWS) if time.monotonic() < deadline)
    inputs = list({identity(case): case for case in drawn if case}.values())
    if not inputs:
        return []
    has_cycles = brute_force.answers.has_met_a_cycle
    answers = Race(rules, budget).results(inputs, has_cycles, is_over=lambda: time.monotonic() > deadline)
    return list(zip(inputs, answers, strict=False))
