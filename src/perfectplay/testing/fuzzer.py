"""The one loop that looks for interesting cases: it generates or mutates a case, scores it, and keeps the best.

An `Objective` says what is interesting. A score sorts a case into niches, and each niche keeps its fittest cases as the
parents of later ones. So a rare kind of case has as many children as a common one (MAP-Elites: Mouret and Clune, 2015).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from perfectplay.model.domain import HUGE
from perfectplay.model.errors import RulesError
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.generators.cases import identity
from perfectplay.testing.generators.sampler import Sampler, Series

Result = TypeVar("Result")
REFUSALS_FOR_A_REPAIR = 20
MOST_MISSES = 300
"""The fuzzer stops after this many tries in a row that were invalid, too long or already seen."""
LEAST_GROWTH = 0.005


class Score(NamedTuple, Generic[Result]):
    result: Result
    fitness: Mapping[Hashable, Any]
    """How fit the case is in each niche that it belongs to. Greater is fitter."""


class Finding(NamedTuple, Generic[Result]):
    case: Case
    result: Result
    is_record: bool
    """Whether the case is the fittest so far in some niche."""


@dataclass
class Niche:
    key: Hashable
    fitness: Any
    cases: list[Case]
    fruitless: int = 0
    """How many of the niche's children have been tried since it last got fitter."""


class Candidate(NamedTuple):
    """A case to be scored, with the series that generated it or the niche of its parent."""

    case: Case
    series: Series | None = None
    niche: Niche | None = None


class Objective(ABC, Generic[Result]):
    """What the fuzzer looks for, and how it draws and mutates cases to find that."""

    mutated_share = 0.0
    growth = 0.06
    """The share by which a series grows with each case that can be scored."""
    slowdown = 1.0
    """The factor by which a series' growth is multiplied after each case that is too large."""
    is_far = False
    """Whether cases are to be of all sizes up to the limits, rather than as large as can be scored."""
    most_cells = HUGE
    """The most values in a case. One with more is too large, whatever its score would be."""
    keeps_all = False
    """Whether a niche keeps all the cases that tie for its best, rather than the latest."""
    tournaments: tuple[int, ...] = (1,)
    """The sizes of tournament selection: a parent comes from the most promising of so many niches."""
    patience = 0
    """What a child that cannot be scored adds to its niche's count of fruitless ones."""
    choices = 1
    """How many candidates are made for `choose` to pick one from."""
    skips_faults = True
    """Whether a case on which the rules raise is passed over. Its author may not have meant it."""

    @abstractmethod
    def score(self, candidate: Candidate) -> Score[Result] | None:
        """Scores a candidate, or returns None if it is too large."""

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return sampler.near(case)

    def promise(self, niche: Niche) -> float:
        return -niche.fruitless

    def choose(self, candidates: list[Candidate]) -> Candidate:
        return candidates[0]

    def prepared(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        """Yields the candidates. An objective may take some early, to work on them together."""
        return candidates


class Fuzzer(Generic[Result]):
    """The fuzzing loop. It never tries a case that is in `seen`, and adds those that it tries."""

    def __init__(
        self, sampler: Sampler, objective: Objective[Result], seen: set[tuple[object, ...]] | None = None
    ) -> None:
        self._sampler, self._rng, self._objective = sampler, sampler.rng, objective
        self._seen = set() if seen is None else seen
        self._growth = dict.fromkeys(sampler.series, objective.growth)
        self.niches: dict[Hashable, Niche] = {}
        self.scored = self.too_large = self._refused_in_a_row = 0

    def keep(self, case: Case, fitness: Mapping[Hashable, Any]) -> bool:
        """Offer a case to its niches. Says whether it sets a record in one."""
        is_record = False
        for key, own in fitness.items():
            niche = self.niches.get(key)
            if niche is None or own > niche.fitness:
                self.niches[key], is_record = Niche(key, own, [case]), True
            elif own == niche.fitness and self._objective.keeps_all:
                niche.cases.append(case)
            elif own == niche.fitness:  # So that the niche drifts.
                niche.cases = [case]
        return is_record

    def run(self, goes_on: Callable[[], bool]) -> Iterator[Finding[Result] | None]:
        """Yields each case that is scored, and None for each that is too large."""
        objective = self._objective
        for candidate in objective.prepared(self._candidates(goes_on)):
            try:
                score = objective.score(candidate)
            except RulesError:
                if objective.skips_faults:
                    continue
                raise
            if score is None:
                self.too_large += 1
                self._back_off(candidate)
                yield None
                continue
            self.scored += 1
            if candidate.series:
                candidate.series.grow(1 + self._growth[candidate.series], objective.is_far)
            yield Finding(candidate.case, score.result, self.keep(candidate.case, score.fitness))

    def _back_off(self, candidate: Candidate) -> None:
        if series := candidate.series:
            series.fall_back(self._objective.is_far)
            self._growth[series] = max(LEAST_GROWTH, self._growth[series] * self._objective.slowdown)
        elif candidate.niche:
            candidate.niche.fruitless += self._objective.patience

    def _candidates(self, goes_on: Callable[[], bool]) -> Iterator[Candidate]:
        misses = 0
        while misses < MOST_MISSES and goes_on():
            tries = (self._candidate() for _ in range(self._objective.choices))
            candidates = [one for one in tries if one and self._is_small_enough(one)]
            misses = 0 if candidates else misses + 1
            if candidates:
                chosen = self._objective.choose(candidates)
                self._seen.add(identity(chosen.case))
                yield chosen

    def _is_small_enough(self, candidate: Candidate) -> bool:
        is_small = cells(identity(candidate.case)) <= self._objective.most_cells
        if not is_small:
            self._back_off(candidate)
        return is_small

    def _candidate(self) -> Candidate | None:
        """A new valid case, if this try gives one."""
        objective, rng = self._objective, self._rng
        if self.niches and rng.random() < objective.mutated_share:
            niche = max(
                rng.choices(list(self.niches.values()), k=rng.choice(objective.tournaments)), key=objective.promise
            )
            niche.fruitless += 1
            parent = niche.cases[int(len(niche.cases) * rng.random() ** 0.5)]  # More often a later one.
            case = objective.mutate(self._sampler, parent, niche.key)
            is_new = case is not None and identity(case) not in self._seen
            return Candidate(case, niche=niche) if case is not None and is_new and self._is_valid(case) else None
        if objective.mutated_share == 1:
            return None
        series = rng.choice(self._sampler.series)
        case = self._sampler.draw(series, objective.is_far)
        if case is not None and identity(case) in self._seen:
            series.hurry()
        elif case is not None and self._is_valid(case):
            self._refused_in_a_row = 0
            return Candidate(case, series)
        elif case is not None and (repaired := self._repaired(case)):
            return Candidate(repaired, series)
        else:
            series.wander(rng)
        return None

    def _repaired(self, case: Case) -> Case | None:
        """Repairs a refused case now and then, as that costs as much as many draws."""
        self._refused_in_a_row += 1
        repaired = None if self._refused_in_a_row % REFUSALS_FOR_A_REPAIR else self._sampler.repaired(case)
        return repaired if repaired and identity(repaired) not in self._seen and self._is_valid(repaired) else None

    def _is_valid(self, case: Case) -> bool:
        try:
            return self._sampler.cases.valid(case)
        except RulesError:
            if self._objective.skips_faults:
                return False
            raise
