"""The large tests: cases beyond search, with their answers from a formula or from a solution that has been checked."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from perfectplay.formats.display import write_case
from perfectplay.formats.writer import in_files, with_shared_values
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import InputError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief
from perfectplay.shapes.unknown import cells
from perfectplay.solving.approach import Approach
from perfectplay.solving.formula_advisor import FormulaAdvisor
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.extents import Extents
from perfectplay.testing.generators.growth import grown_case
from perfectplay.testing.generators.largest import LargestCases
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.generators.wide import wide_names
from perfectplay.testing.programs import ProgramClaim

LARGE_CASES = 4
LONG_CORNERS = 6
"""How many combinations of the limits' ends get a test, where each takes a file."""
LARGE_TRIES, GROWN_TRIES = 12, 8
RECIPES = 10
"""How many recipes are tried to find a large case that the other player wins."""
MOST_CASES = 1000
"""The most cases in one file, where T has no limit."""
DIFFERENT_CASES = 300
"""How many different cases the file with the most cases repeats."""
SOLUTION_SECONDS = 30
SEARCH_WORK, SEARCHED_VALUES, SEARCHED_NUMBER = 2_000_000, 200, 1000
"""The work, values and largest number for which a large case is searched, if nothing else answers it."""


class Oracle:
    """Answers the large cases: by a checked solution, by the formula, or else by search."""

    def __init__(
        self, brute_force: BruteForce, cases: Cases, solution: ProgramClaim | None, uses_formula: bool
    ) -> None:
        self.brute_force, self.cases, self.solution = brute_force, cases, solution
        self.rules = cases.rules
        self.uses_formula = uses_formula and "formula" in self.rules.hooks
        self.is_fast = self.uses_formula or solution is not None
        self._has_failed = False

    def solved(self, cases: Sequence[Case]) -> list[Solved]:
        """Returns those cases of one file that can be answered, with their answers."""
        claimed = [self._by_formula(case) for case in cases]
        if self.solution and cases:
            said = self.solution.answers(cases, max(self.solution.timeout, SOLUTION_SECONDS))
            for case, one, other in zip(cases, claimed, said, strict=True):
                if one is not None and not self.solution.output_format.same(one, other):
                    raise InputError(
                        f"{self.solution.subject} gives {other}, but the formula {one}, on a large case: "
                        f"{brief(write_case(self.rules, case), 200)}"
                    )
            claimed = list(said)
        elif not self.is_fast:
            claimed = [self._by_search(case) for case in cases]
        return [(case, answer) for case, answer in zip(cases, claimed, strict=True) if answer is not None]

    def _by_formula(self, case: Case) -> Answer | None:
        game = Game(self.rules, case)
        return game.formula(case) if self.uses_formula and Approach().uses_formula(game, case) else None

    def _by_search(self, case: Case) -> Answer | None:
        extents = Extents(self.cases.free)
        extents.add(case)
        ends = [
            end for name, extent in extents.by_name.items() if name not in self._wide for end in extent.numbers or ()
        ]
        if cells(tuple(case.values())) > SEARCHED_VALUES or max(map(abs, ends), default=0) > SEARCHED_NUMBER:
            return None
        if self._has_failed:
            return None
        answer = self.brute_force.answer(case, SEARCH_WORK)
        self._has_failed = answer is None
        return answer

    @cached_property
    def _wide(self) -> list[str]:
        return wide_names(self.cases)


def near_a_size(oracle: Oracle, sampler: Sampler, small: Sequence[Solved], size: int) -> list[Solved]:
    """Returns the largest valid cases that turn up, for a game without limits."""
    cases, rng = sampler.cases, sampler.rng
    solved: list[Solved] = []
    for _ in range(LARGE_TRIES):
        if case := sampler.large(size):
            solved += _with_best_move(oracle, case)
    if len(solved) < LARGE_CASES and not cases.hook:
        for case, _ in rng.choices(small, k=GROWN_TRIES):
            solved += _with_best_move(oracle, grown_case(cases, case, size, rng))
    return list({identity(case): (case, answer) for case, answer in solved}.values())


def _with_best_move(oracle: Oracle, case: Case) -> Iterator[Solved]:
    """Yields a case and the one that its best move leads to, as lost positions can be too rare to draw."""
    rules, game, solved = oracle.rules, Game(oracle.rules, case), oracle.solved([case])
    yield from solved
    states_are_inputs = "start" not in rules.hooks and not rules.partisan
    has_strategy = rules.expert and Approach().uses_formula(game, case)
    if solved and has_strategy and states_are_inputs and (move := FormulaAdvisor(game).best(game.start(case))):
        yield from oracle.solved(
            [case | dict(zip(rules.fields, game.fields(move.state), strict=True)) | oracle.cases.given]
        )


def at_the_limits(oracle: Oracle, largest: LargestCases, is_extreme: bool) -> list[Solved]:
    """Makes longest cases until there are enough, and both players have won."""
    solved: dict[tuple[Any, ...], Solved] = {}
    for recipe in islice(largest.recipes(is_extreme), RECIPES):
        oracle.brute_force.report(f"making {'extreme' if is_extreme else 'large'} case {len(solved) + 1}")
        case = largest.largest(recipe)
        found = oracle.solved([case]) if case else []
        if not found and not oracle.is_fast:
            break
        solved |= {identity(case): (case, answer) for case, answer in found}
        has_both = not oracle.rules.asks_winner or len({answer for _, answer in solved.values()}) > 1
        sizes = [_length(one) for one in solved.values()]
        if has_both and sum(2 * size >= max(sizes) for size in sizes) >= LARGE_CASES:
            break
    longest = max(map(_length, solved.values()), default=0)
    return sorted(solved.values(), key=lambda one: 2 * _length(one) < longest)  # Those that fell short come last.


def at_the_corners(oracle: Oracle, largest: LargestCases, are_short: bool) -> list[Solved]:
    """Makes cases that combine the high and the low ends of the limits."""
    oracle.brute_force.report("making cases at the corners of the limits")
    made = filter(None, map(largest.at_the_top, largest.corners() if oracle.is_fast else ()))
    cases = {identity(case): case for case in islice(made, None if are_short else LONG_CORNERS)}
    return [one for case in cases.values() for one in oracle.solved([case])]


def _length(solved: Solved) -> int:
    return cells(identity(solved[0]))


def most_cases(oracle: Oracle, largest: LargestCases, searched: Sequence[Solved]) -> list[Solved]:
    """One file with as many cases as T allows, which share the limits on sums. `searched` has each answer by turns."""
    limits, layout = largest.limits, largest.cases.layout or largest.limits.layout
    count = limits.cases.high if limits.cases.high < HUGE else MOST_CASES
    if layout.shared and oracle.is_fast:
        first = next(filter(None, map(largest.largest, largest.recipes(is_extreme=False))), searched[0][0])
        largest = LargestCases(largest.cases.sharing(first), largest.rng, largest.ceiling)
    recipes = islice(largest.recipes(is_extreme=False), min(count, DIFFERENT_CASES) if oracle.is_fast else 0)
    made = list(filter(None, (largest.largest(recipe, share=count) for recipe in recipes)))
    pool = oracle.solved([made[at] for at in max(in_files(layout, made, limits, count), key=len, default=[])])
    answers = {answer for _, answer in pool}
    fitting = [(case, answer) for case, answer in searched if largest.leaves_room(case, count)] or searched[:1]
    if not pool:
        groups = with_shared_values(layout, [case for case, _ in fitting], limits)
        pool = [fitting[at] for at in max(groups, key=len)]
    elif oracle.rules.asks_winner and not layout.shared:  # Small cases stand in for a winner that no large one has.
        pool[1:1] = [(case, answer) for case, answer in fitting if answer not in answers][: max(1, len(pool) // 4)]
    solved = list(islice(itertools.cycle(pool), count))
    return [solved[at] for at in next(in_files(layout, [case for case, _ in solved], limits, count))]
