"""The passes, held to the rules on generated games. $PERFECTPLAY_FUZZ_SEEDS asks for more games."""

import os
import shutil
from random import Random

import pytest
from generated.tabled_games import KINDS, GameWriter
from programs import built, interpreted

from perfectplay import solve
from perfectplay.api.find import find_rules
from perfectplay.exporting.problem import problem_of
from perfectplay.exporting.search.program import search_programs
from perfectplay.formats.writer import write_cases
from perfectplay.testing.generators.sampler import Sampler

SEEDS = range(2 + int(os.environ.get("PERFECTPLAY_FUZZ_SEEDS", "0")))


def tried(kind, seed, file):
    """A generated game's problem, and some cases with their answers."""
    path = file(GameWriter(Random(f"{kind} {seed}")).rules(kind))
    problem = problem_of(find_rules(path))
    sampler = Sampler(problem.cases, Random(seed))
    cases = [sampler.valid_case(size) for size in (2, 5, 9, 14, 22) * 6]
    answers = [solve(path, **case, options={"search": True}).answer for case in cases]
    return problem, write_cases(problem.layout, cases, problem.limits), problem.output_format.lines(answers)


@pytest.mark.parametrize("kind", KINDS[:6])
def test_the_quickest_table_in_python(kind, file, tmp_path):
    problem, given, wanted = tried(kind, -1, file)
    program = next(search_programs(problem, has_cycles=False))
    assert program.cpp and interpreted(program.python, tmp_path)(given) == wanted


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_table_in_both_languages(kind, seed, file, tmp_path):
    problem, given, wanted = tried(kind, seed, file)
    for program in search_programs(problem, has_cycles="cycles" in kind):
        assert interpreted(program.python, tmp_path)(given) == wanted
        assert built(program.cpp, tmp_path)(given) == wanted
