"""The fuzzer's objectives among the cases that search can solve: large cases, rare kinds and long games."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import cast

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.fuzzer import Candidate, Fuzzer, Niche, Objective, Score
from perfectplay.testing.generators.sampler import Sampler

UNFINISHED_AT_FIRST = 6
FINISHED_FOR_EACH = 50
"""A series may leave UNFINISHED_AT_FIRST cases unfinished, and one more for this many that finish."""

# These were tuned on Cat and Mouse.
MOST_UNFINISHED_MUTANTS = 20
RESTART = 800
"""The number of mutants after which fuzzing begins anew. Most runs that find nothing are stuck."""
GROWTH = 1.25
"""A game's length is divided by this power of its input's length, so that mere size earns nothing."""
DEPTH_WEIGHT = 0.9
"""The weight of a long game from any position, which a small change may make the start."""
STRETCHED = 0.1
"""The share of the mutants that are much larger than their parent, whose long game may grow with them."""
OFFERED = 0.2
"""The share of the mutants with no new record that the claim is tested on. It may be slower than search."""


class LargeCases(Objective[Answer]):
    """Seeks random cases that are as large as search can finish with `work` moves for each."""

    slowdown = 0.5
    skips_faults = False

    def __init__(self, brute_force: BruteForce, work: int) -> None:
        self._brute_force, self._work = brute_force, work

    def score(self, candidate: Candidate) -> Score[Answer] | None:
        answer = self._brute_force.answer(candidate.case, self._work)
        return None if answer is None else Score(answer, self.fitness(candidate.case, answer))

    def fitness(self, case: Case, answer: Answer) -> dict[Hashable, float]:
        return {}

    def prepared(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        return self._brute_force.ahead(candidates, self._work)


class RareKinds(LargeCases):
    """Seeks as many cases of each rare kind and answer as of the common ones, since false formulas fail there."""

    mutated_share = 0.4
    slowdown = 1.0
    keeps_all = True
    skips_faults = True

    def __init__(self, brute_force: BruteForce, work: int, kind_of: Callable[[Case], Hashable] | None) -> None:
        super().__init__(brute_force, work)
        self._kind_of = kind_of or (lambda case: None)
        self._chosen: Counter[Hashable] = Counter()
        self.choices = 3 if kind_of else 1

    def score(self, candidate: Candidate) -> Score[Answer] | None:
        work = self._work if candidate.series else self._work // 3  # A neighbour's game is mostly in the table.
        answer = self._brute_force.answer(candidate.case, work)
        return None if answer is None else Score(answer, self.fitness(candidate.case, answer))

    def fitness(self, case: Case, answer: Answer) -> dict[Hashable, float]:
        return {(self._kind_of(case), _kind_of_answer(answer)): 0}

    def choose(self, candidates: list[Candidate]) -> Candidate:
        kinds = [self._kind_of(candidate.case) for candidate in candidates]
        rarest = min(kinds, key=self._chosen.__getitem__)
        self._chosen[rarest] += 1
        return candidates[kinds.index(rarest)]


class LongGames(LargeCases):
    """Seeks the longest best game for each answer and each length of input. Random cases seldom have one."""

    mutated_share = 1.0
    tournaments = (1, 3, 30, 30, 30, 30)
    patience = 200

    def __init__(self, brute_force: BruteForce, work: int, sampler: Sampler) -> None:
        super().__init__(brute_force, work)
        self._space = sampler.cases.space
        self._most_moves: dict[Hashable, int] = {}
        self.has_most_moves = False
        """Whether the latest case has the longest game from its start of any in its niche."""

    def fitness(self, case: Case, answer: Answer) -> dict[Hashable, float]:
        lengths = self._space.lengths
        extent = self._space.scope(case).get(lengths[0].name, 0) if lengths else cells(tuple(case.values()))
        key = _kind_of_answer(answer), extent
        moves, depth = self._brute_force.game_lengths(case, self._work)
        self.has_most_moves = moves > self._most_moves.get(key, -1)
        self._most_moves[key] = max(moves, self._most_moves.get(key, -1))
        return {key: DEPTH_WEIGHT * depth + (1 - DEPTH_WEIGHT) * moves}

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return sampler.stretched(case) if sampler.rng.random() < STRETCHED else sampler.near(case)

    def promise(self, niche: Niche) -> float:
        _, extent = cast(tuple[object, int], niche.key)
        return float(niche.fitness / max(1, extent) ** GROWTH / (1 + niche.fruitless / self.patience))

    def prepared(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        return candidates  # Each mutant should learn from the one before it.


def random_cases(
    sampler: Sampler, brute_force: BruteForce, work: int, seen: set[tuple[object, ...]]
) -> Iterator[Solved | None]:
    """Yields new cases with their answers, and None for each that search did not finish."""
    fuzzer = Fuzzer(sampler, LargeCases(brute_force, work), seen)
    at_first = UNFINISHED_AT_FIRST * len(sampler.series)
    for finding in fuzzer.run(lambda: fuzzer.too_large < at_first + fuzzer.scored // FINISHED_FOR_EACH):
        yield finding and (finding.case, finding.result)


def long_games(
    sampler: Sampler, brute_force: BruteForce, work: int, parents: Iterable[Solved], seen: set[tuple[object, ...]]
) -> Iterator[Solved]:
    """Yields mutants of the parents with their answers: all that set a record, and some of the others."""
    objective = LongGames(brute_force, work, sampler)
    scored_parents = [(case, objective.fitness(case, answer)) for case, answer in parents]
    fuzzer = Fuzzer(sampler, objective, seen)

    def restart() -> None:
        fuzzer.niches.clear()
        for case, fitness in scored_parents:
            fuzzer.keep(case, fitness)

    restart()
    findings = fuzzer.run(lambda: fuzzer.too_large < MOST_UNFINISHED_MUTANTS + fuzzer.scored // FINISHED_FOR_EACH)
    for finding in filter(None, findings):
        if finding.is_record or objective.has_most_moves or sampler.rng.random() < OFFERED:
            yield finding.case, finding.result
        if fuzzer.scored % RESTART == 0:
            restart()


def _kind_of_answer(answer: Answer) -> Hashable:
    return answer if isinstance(answer, str) else answer == 0
