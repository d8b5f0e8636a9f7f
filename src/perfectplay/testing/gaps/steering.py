"""Steering inputs towards the outcomes that tests have seen seldom or never. It only runs the rules, without search."""

import time
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple, cast

from perfectplay.compiler.syntax.instrumentation import Probe, Probes
from perfectplay.model.coverage import Contents, Literals
from perfectplay.model.rules import Case
from perfectplay.shapes.unknown import cells
from perfectplay.testing.fuzzer import Candidate, Fuzzer, Objective, Score
from perfectplay.testing.gaps.tracing import Trace
from perfectplay.testing.generators.cases import identity
from perfectplay.testing.generators.mutations import mutated
from perfectplay.testing.generators.sampler import Sampler

COMMON = 12
"""An outcome is common once solved inputs have had it at this many positions."""
MOST_WITNESSES = 40
"""The most witnesses that are kept for a rare outcome. The smallest ones stay."""
RETIRING_AFTER = (30, 50)
TRACE_STEPS = 30
"""What a trace costs before its first step."""
LEAST_TRACES, FRUITLESS_TRACES = 150, 400
"""The fewest traces, and the number of traces in a row without progress that ends the steering."""
LARGEST_CUT = 10**6
"""The size past which an input whose first position is too much for a trace is not given to search."""
QUICK_SECONDS, REACH, FIRST_REACH = 0.02, 8, 1000
"""No input is more than REACH times as large as a quick one, since `list(range(n))` counts no steps."""


class Witness(NamedTuple):
    """An input that has a rare outcome at its start, or a few plies later."""

    turn: tuple[int, int]
    size: int
    case: Case
    is_beyond_search: bool


class Steering(Objective[Trace]):
    """Seeks, for each rare outcome, the input that comes nearest to it, and then the smallest such input."""

    mutated_share = 0.8
    growth = 0.25
    is_far = True
    most_cells = 2500
    tournaments = (1, 3)

    def __init__(self, sampler: Sampler, probes: Probes, trace: Callable[[Case], Trace], literals: Literals) -> None:
        self._sampler, self._probes, self._trace, self._literals = sampler, probes, trace, literals
        self._fuzzer = Fuzzer(sampler, self)
        self._hints: dict[tuple[Hashable, tuple[object, ...]], tuple[int, ...]] = {}
        self._reach: dict[str, int] = defaultdict(lambda: FIRST_REACH)
        self._steps = 0
        self.solved_at: dict[int, dict[Hashable, Case]] = defaultdict(dict)
        """For each outcome, the positions in the games of solved inputs that have it, each with its input."""
        self.unseen: Container[int] = ()
        """The outcomes that search has not met. They are rare, however many traces have had them."""
        self.witnesses: dict[int, dict[Hashable, Witness]] = defaultdict(dict)
        """For each rare outcome, the best input for each other position that has it."""

    def is_rare(self, probe: Probe) -> bool:
        return any(map(self._is_rare, probe.outcomes))

    def explore(self, solved: Sequence[Case], seeds: Iterable[Case], retire: Callable[[], None], steps: int) -> None:
        """Learn from the solved inputs what is common, and seek the rest. `retire` takes out the probes not rare."""
        for number, case in enumerate(solved):
            self._add_solved(case)
            if number in RETIRING_AFTER:
                retire()
        if any(map(self.is_rare, self._probes.all)):
            retire()
            self._seek(seeds, steps)

    def look_among(self, solved: Iterable[Case], is_enough: Callable[[], bool], steps: int) -> None:
        """Learn from more solved inputs. An outcome that the first ones lacked may be common enough among these."""
        last = self._steps + steps
        for case in takewhile(lambda _: self._steps < last and not is_enough(), solved):
            self._add_solved(case)

    def _add_solved(self, case: Case) -> None:
        trace = self._timed(case)
        for outcome, approach in trace.approaches.items():
            if not approach.distance:
                self.solved_at[outcome].setdefault(approach.position, case)
        self._fuzzer.keep(case, self._fitness(case, trace))

    def _seek(self, seeds: Iterable[Case], steps: int) -> None:
        fuzzer, last, fruitless = self._fuzzer, self._steps + steps, 0
        fuzzer.niches = {key: niche for key, niche in fuzzer.niches.items() if self._is_rare(cast(int, key))}
        for case in seeds:
            if self._steps > last - steps // 2:
                break
            if score := self.score(Candidate(case)):
                fuzzer.keep(case, score.fitness)

        def goes_on() -> bool:
            return fruitless < FRUITLESS_TRACES and (self._steps < last or fuzzer.scored < LEAST_TRACES)

        for finding in fuzzer.run(goes_on):
            fruitless = 0 if finding and finding.is_record else fruitless + 1

    def score(self, candidate: Candidate) -> Score[Trace] | None:
        case = candidate.case
        if any(extent > REACH * self._reach[name] for name, extent in self._extents(case).items()):
            return None
        trace = self._timed(case)
        size = self._sampler.cases.rules.size_of(case)
        is_beyond_search = trace.is_explosive or (trace.is_cut_at_the_start and size > LARGEST_CUT)
        for outcome, approach in trace.approaches.items():
            if not approach.distance and self._is_rare(outcome) and approach.position not in self.solved_at[outcome]:
                self._keep_witness(outcome, approach.position, Witness(approach.turn, size, case, is_beyond_search))
        return Score(trace, self._fitness(case, trace))

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return mutated(sampler, case, self._literals, self._hints.get((niche, identity(case)), ()))

    def _is_rare(self, outcome: int) -> bool:
        is_seldom = len(self.solved_at[outcome]) < COMMON or outcome in self.unseen
        return is_seldom and outcome in self._probes.all[outcome // 2].outcomes

    def _keep_witness(self, outcome: int, position: Hashable, witness: Witness) -> None:
        kept = self.witnesses[outcome]
        if position not in kept or witness[:2] < kept[position][:2]:
            kept[position] = witness
        if len(kept) > MOST_WITNESSES:
            del kept[max(kept, key=lambda position: kept[position][:2])]

    def _fitness(self, case: Case, trace: Trace) -> dict[Hashable, tuple[int, ...]]:
        fitness: dict[Hashable, tuple[int, ...]] = {}
        size = self._sampler.cases.rules.size_of(case)
        for outcome, approach in trace.approaches.items():
            if self._is_rare(outcome):
                self._hints[outcome, identity(case)] = approach.hints
                # A position that is known already is only as good as a near miss.
                is_known = approach.position in self.solved_at[outcome] and outcome not in self.unseen
                distance = approach.distance or int(is_known)
                fitness[outcome] = (-distance, -approach.turn[0], -approach.turn[1], 0 if distance else -size)
        return fitness

    def _timed(self, case: Case) -> Trace:
        began = time.thread_time()
        trace = self._trace(case)
        self._steps += TRACE_STEPS + cells(identity(case)) + trace.steps
        if time.thread_time() - began < QUICK_SECONDS:
            for name, extent in self._extents(case).items():
                self._reach[name] = max(self._reach[name], extent)
        return trace

    def _extents(self, case: Case) -> dict[str, int]:
        """The largest number or length in each argument."""
        extents = {}
        for argument in self._sampler.cases.free:
            contents = Contents()
            argument.shape.collect(case[argument.name], contents)
            extents[argument.name] = max(map(abs, contents.numbers | contents.lengths), default=0)
        return extents
