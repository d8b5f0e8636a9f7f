"""Scores `guess`. A formula is right if it equals the known one on inputs far larger than search can finish."""

from random import Random

from bench.corpus import Score
from perfectplay import guess, solve
from perfectplay.api.find import find_rules
from perfectplay.model.game import Game
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.sampler import Sampler

RESULTS = ("wrong", "missed", "none known", "right")


def large_cases(rules, truth):
    """Yields seeded inputs of every style and scale, with their answers. Half are neighbours of earlier ones."""
    rng, cases = Random(99), Cases(rules, {})
    sampler = Sampler(cases, rng)
    numbers_only = all(argument.shape.token == "integer" and not argument.shape.depth for argument in cases.free)
    families = {}
    small = cases.in_order()
    for turn in range(12_000):
        if turn < 2000:
            case = next(small, (0, None))[1]
        elif turn % 2:
            series = rng.choice(sampler.series)
            if numbers_only:
                series.size = 10 ** rng.uniform(1, 10)
            else:
                series.size = rng.choice((50, 10**4, 10**9) if series.style.length else (8, 30, 300))
            case = sampler.draw(series)
        else:
            case = sampler.near(rng.choice(rng.choice(list(families.values()))[-30:]))
        if case and cases.valid(case):
            answer = truth(case)
            families.setdefault(answer if isinstance(answer, str) else 0, []).append(case)
            yield case, answer


def counterexample(rules, python, grundy):
    """Returns an input on which the found formula differs from the known one, or None."""
    scope = {}
    exec(python, scope)

    def truth(case):
        return solve(rules, **case, options={"grundy": True}).grundy if grundy else Game(rules, case).formula(case)

    for case, answer in large_cases(rules, truth):
        game = Game(rules, case)
        got = scope["formula"](*game.inputs(case), **game.parameters)
        if (got if grundy else game.claimed(got)) != answer:
            return case
    return None


def score(problem):
    rules, grundy = find_rules(problem.game), problem.arguments == "--grundy"
    found = guess(rules, options={"grundy": grundy})
    if "formula" not in rules.hooks:
        # With nothing to compare it with, a formula counts against the command.
        return Score("wrong" if found else "none known", remark=found.words)
    if not found:
        return Score("none known" if "Not supported" in found.words else "missed", remark=found.words)
    if case := counterexample(rules, found.python, grundy):
        return Score("wrong", remark=f"it fails on {case}")
    return Score("right", remark=found.words)
