"""The one loop that looks for interesting cases: it generates or mutates a case, scores it, and keeps the best.

What counts as interesting is its `Aim`. A score sorts a case into niches, and each niche keeps its fittest cases as the
parents of later ones. So a rare kind of case has as many children as a common one (MAP-Elites: Mouret and Clune, 2015).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from perfectplay.cases.sampler import Sampler, Series
from perfectplay.cases.source import identity
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import RulesError
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells

Result = TypeVar("Result")
MOST_MISSES = 300
"""After so many tries in a row that were invalid, too long or already seen, no new case is to be expected."""
LEAST_GROWTH = 0.005


class Score(NamedTuple, Generic[Result]):
    result: Result
    fitness: Mapping[Hashable, Any]
    """How fit the case is in each niche that it belongs to. Greater is fitter."""


class Find(NamedTuple, Generic[Result]):
    case: Case
    result: Result
    is_record: bool
    """Whether it is the fittest so far in some niche."""


@dataclass
class Niche:
    key: Hashable
    fitness: Any
    cases: list[Case]
    fruitless: int = 0
    """How many of its children have been tried since it last got fitter."""


class Candidate(NamedTuple):
    """A case that is generated has its series, and one that is mutated has its parent's niche."""

    case: Case
    series: Series | None = None
    niche: Niche | None = None


class Aim(ABC, Generic[Result]):
    mutated_share = 0.0
    growth = 0.06
    """A series grows by this share with each case that can be scored."""
    slowdown = 1.0
    """Its growth is multiplied by this after each case that cannot."""
    is_far = False
    """Whether cases are to be of all sizes up to the limits, rather than as large as can be scored."""
    most_cells = HUGE
    """A case with more values than this is too large, whatever its score would be."""
    keeps_all = False
    """Whether a niche keeps all the cases that tie for its best, rather than the latest."""
    tournaments: tuple[int, ...] = (1,)
    """A parent is from the most promising of one of these numbers of niches."""
    patience = 0
    """What a child that cannot be scored adds to its niche's count of fruitless ones."""
    choices = 1
    """The rarest of so many candidates is scored."""
    skips_faults = True
    """Whether a case on which the rules raise is passed over. Its author may not have meant it."""

    @abstractmethod
    def score(self, candidate: Candidate) -> Score[Result] | None:
        """None if the case is too large."""

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return sampler.near(case)

    def promise(self, niche: Niche) -> float:
        return -niche.fruitless

    def choose(self, candidates: list[Candidate]) -> Candidate:
        return candidates[0]

    def prepared(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        """The same candidates. An aim may take some early, to work on them together."""
        return candidates


class Fuzzer(Generic[Result]):
    """It never tries a case that is in `seen`, and adds those that it tries."""

    def __init__(self, sampler: Sampler, aim: Aim[Result], seen: set[tuple[object, ...]] | None = None) -> None:
        self._sampler, self._rng, self._aim = sampler, sampler.rng, aim
        self._seen = set() if seen is None else seen
        self._growth = dict.fromkeys(sampler.series, aim.growth)
        self.niches: dict[Hashable, Niche] = {}
        self.scored = self.too_large = 0

    def keep(self, case: Case, fitness: Mapping[Hashable, Any]) -> bool:
        """Offer a case to its niches. Says whether it sets a record in one."""
        is_record = False
        for key, own in fitness.items():
            niche = self.niches.get(key)
            if niche is None or own > niche.fitness:
                self.niches[key], is_record = Niche(key, own, [case]), True
            elif own == niche.fitness and self._aim.keeps_all:
                niche.cases.append(case)
            elif own == niche.fitness:  # So that the niche drifts.
                niche.cases = [case]
        return is_record

    def run(self, goes_on: Callable[[], bool]) -> Iterator[Find[Result] | None]:
        """Each case that is scored, and None for each that is too large."""
        aim = self._aim
        for candidate in aim.prepared(self._candidates(goes_on)):
            try:
                score = aim.score(candidate)
            except RulesError:
                if aim.skips_faults:
                    continue
                raise
            if score is None:
                self.too_large += 1
                self._back_off(candidate)
                yield None
                continue
            self.scored += 1
            if candidate.series:
                candidate.series.grow(1 + self._growth[candidate.series], aim.is_far)
            yield Find(candidate.case, score.result, self.keep(candidate.case, score.fitness))

    def _back_off(self, candidate: Candidate) -> None:
        if series := candidate.series:
            series.fall_back(self._aim.is_far)
            self._growth[series] = max(LEAST_GROWTH, self._growth[series] * self._aim.slowdown)
        elif candidate.niche:
            candidate.niche.fruitless += self._aim.patience

    def _candidates(self, goes_on: Callable[[], bool]) -> Iterator[Candidate]:
        misses = 0
        while misses < MOST_MISSES and goes_on():
            tries = (self._candidate() for _ in range(self._aim.choices))
            candidates = [one for one in tries if one and self._is_small_enough(one)]
            misses = 0 if candidates else misses + 1
            if candidates:
                chosen = self._aim.choose(candidates)
                self._seen.add(identity(chosen.case))
                yield chosen

    def _is_small_enough(self, candidate: Candidate) -> bool:
        is_small = cells(identity(candidate.case)) <= self._aim.most_cells
        if not is_small:
            self._back_off(candidate)
        return is_small

    def _candidate(self) -> Candidate | None:
        """A new valid case, if this try gives one."""
        aim, rng = self._aim, self._rng
        if self.niches and rng.random() < aim.mutated_share:
            niche = max(rng.choices(list(self.niches.values()), k=rng.choice(aim.tournaments)), key=aim.promise)
            niche.fruitless += 1
            parent = niche.cases[int(len(niche.cases) * rng.random() ** 0.5)]  # More often a later one.
            case = aim.mutate(self._sampler, parent, niche.key)
            is_new = case is not None and identity(case) not in self._seen
            return Candidate(case, niche=niche) if case is not None and is_new and self._is_valid(case) else None
        if aim.mutated_share == 1:
            return None
        series = rng.choice(self._sampler.series)
        case = self._sampler.draw(series, aim.is_far)
        if case is not None and identity(case) in self._seen:
            series.hurry()
        elif case is None or not self._is_valid(case):
            series.wander(rng)
        else:
            return Candidate(case, series)
        return None

    def _is_valid(self, case: Case) -> bool:
        try:
            return self._sampler.cases.valid(case)
        except RulesError:
            if self._aim.skips_faults:
                return False
            raise
