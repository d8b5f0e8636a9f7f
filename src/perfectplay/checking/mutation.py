"""Mutating solved inputs towards long games and rare answers. Random ones seldom have either.

Inputs are sorted into niches, by their answer and their first length, and each niche keeps its longest game. So a
rare answer has as many parents as a common one (MAP-Elites: Mouret and Clune, 2015). The constants were tuned on
Cat and Mouse.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from perfectplay.cases.sampler import Sampler
from perfectplay.cases.source import identity
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.claim import Solved
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells

MOST_MISSES = 300
"""After so many mutations in a row that were invalid or already seen, no new input is to be expected."""
MOST_UNFINISHED = 20
"""And one more for each 50 that finish."""
RESTART = 800
"""After so many mutants it begins anew. Most runs that find nothing are stuck on one kind of input."""
RIVALS = (1, 3, 30, 30, 30, 30)
"""The parent is from the most promising of so many niches."""
GROWTH = 1.25
"""A game that grows only as fast as this power of its input's length is no longer for it."""
PATIENCE = 200
"""A niche is half as promising after so many mutants without a longer game."""
DEPTH_WEIGHT = 0.9
"""A long game from any position counts for this much, as a small change may make that position the start."""
OFFERED = 0.2
"""The share of the mutants with no new record that the claim gets to see. It may be slower than search."""


@dataclass
class Niche:
    extent: int
    case: Case
    fitness: float = -1
    most_moves: int = -1
    fruitless: int = 0

    @property
    def promise(self) -> float:
        return float(self.fitness / max(1, self.extent) ** GROWTH / (1 + self.fruitless / PATIENCE))


class Mutation:
    def __init__(self, sampler: Sampler, brute_force: BruteForce, work: int) -> None:
        self.sampler, self.cases, self.rng = sampler, sampler.cases, sampler.rng
        self.brute_force, self.work = brute_force, work
        self._niches: dict[tuple[object, int], Niche] = {}

    def solved(self, parents: Iterable[Solved], seen: set[tuple[object, ...]]) -> Iterator[Solved]:
        for case, answer in parents:
            self._adopt(case, answer)
        at_first = {key: replace(niche) for key, niche in self._niches.items()}
        misses = mutants = unfinished = 0
        while self._niches and misses < MOST_MISSES and unfinished < MOST_UNFINISHED + mutants // 50:
            rivals = self.rng.choices(list(self._niches.values()), k=self.rng.choice(RIVALS))
            niche = max(rivals, key=lambda niche: niche.promise)
            niche.fruitless += 1
            misses += 1
            mutant = self.sampler.near(niche.case)
            if mutant is None or identity(mutant) in seen or not self.cases.valid(mutant):
                continue
            seen.add(identity(mutant))
            found = self.brute_force.answer(mutant, self.work)
            if found is None:
                niche.fruitless += PATIENCE
                unfinished += 1
                continue
            misses, mutants = 0, mutants + 1
            if self._adopt(mutant, found) or self.rng.random() < OFFERED:
                yield mutant, found
            if mutants % RESTART == 0:
                self._niches = {key: replace(niche) for key, niche in at_first.items()}

    def _adopt(self, case: Case, answer: Answer) -> bool:
        """Says whether it sets a record in its niche."""
        kind, extent = answer if isinstance(answer, str) else answer == 0, self._extent(case)
        niche = self._niches.setdefault((kind, extent), Niche(extent, case))
        moves, depth = self.brute_force.game_lengths(case, self.work)
        fitness = DEPTH_WEIGHT * depth + (1 - DEPTH_WEIGHT) * moves
        is_record = fitness > niche.fitness or moves > niche.most_moves
        if fitness > niche.fitness:
            niche.fruitless = 0
        if fitness >= niche.fitness:  # An equal one too, so that the niche drifts.
            niche.case, niche.fitness = case, fitness
        niche.most_moves = max(niche.most_moves, moves)
        return is_record

    def _extent(self, case: Case) -> int:
        space = self.cases.space
        if space.lengths:
            return int(space.scope(case).get(space.lengths[0].name, 0))
        return cells(tuple(case.values()))
