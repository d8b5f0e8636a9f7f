"""Other formulas that fit the solved inputs as well as this one, and the inputs that tell them apart.

Beside those that the fit has found, there is one for each number that the formula reads or computes: the same formula,
with that number held to at most 3. If such a mutant is right on nearly all the tests, they have tried little else.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.instrumentation import Instrumenter, ProbeKind, Probes
from perfectplay.compiler.syntax.rewriting import Rewriting
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Span
from perfectplay.model.move import Answer
from perfectplay.model.rules import Argument, Case
from perfectplay.testing.formulas import FormulaClaim, NoAnswer
from perfectplay.testing.fuzzer import Candidate, Objective, Score
from perfectplay.testing.gaps.tracing import OutOfSteps, Tracer
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.growth import shrinking
from perfectplay.testing.generators.mutations import mutated
from perfectplay.testing.generators.sampler import Sampler

SMALL = Span(-3, 3)
ENOUGH_AGAINST_A_MUTANT = 5
"""How many solved inputs must tell the formula from a mutant. One could do so by luck."""
TRIED_ON_A_MUTANT = 40
KEPT = 12
SHRUNK, TRIES = 3, 300
"""How many of the kept inputs are shrunk, and the tries for each."""


class Rival(NamedTuple):
    words: str
    answer: Callable[[Case], Answer | None]
    needed: int = 1
    """How many inputs must side with the formula against this rival."""


class _Clamping(Tracer):
    """A tracer that notes the probes whose number is not small, and clamps the number of one probe."""

    def __init__(self) -> None:
        super().__init__({})
        self.clamped: int | None = None
        self.large: set[int] = set()
        self.floats: set[int] = set()

    def value(self, probe: int, value: Any, first: int | None) -> Any:
        if type(value) is int and not SMALL.holds(value):
            self.large.add(probe)
            return SMALL.clamp(value) if probe == self.clamped else value
        if isinstance(value, float) and abs(value) < float("inf"):
            self.floats.add(probe)
        return value


class Rivals(Objective[None]):
    """Seeks, for each rival, the smallest input on which it differs from the formula."""

    mutated_share = 0.6
    growth = 0.25
    is_far = True
    most_cells = 200

    def __init__(self, cases: Cases, claim: FormulaClaim, others: Sequence[Rival], trusted: Iterable[str] = ()) -> None:
        """`trusted` names the formula's helpers that are not in doubt, and so have no mutants."""
        self._cases, self._claim = cases, claim
        self._probes, self._clamping = Probes(), _Clamping()
        instrumenter = Instrumenter(
            self._probes,
            self._clamping,
            lambda probe: probe.kind in (ProbeKind.VALUE, ProbeKind.STEP_FUNCTION),
            traces=True,
        )
        rewriting = Rewriting(instrumenter, self._clamping.names, (OutOfSteps,))
        rewriting.leave(claim.function.__globals__.get(name) for name in trusted)
        self._traced = rewriting.copy_of(claim.function)
        self.rivals: dict[Hashable, Rival] = {rival.words: rival for rival in others}
        for probe in self._probes.all:
            if probe.kind in (ProbeKind.VALUE, ProbeKind.STEP_FUNCTION):
                self.rivals[probe.number] = _mutant(f"`{probe.text}`", partial(self._answer, clamped=probe.number))
        for argument in cases.free:
            if argument.shape.has_free_numbers:
                self.rivals[argument] = _mutant(argument.name, partial(self._with_small_numbers, argument))
        self.against: dict[Hashable, int] = dict.fromkeys(self.rivals, 0)
        self.parting: dict[Hashable, list[Case]] = {key: [] for key in self.rivals}
        """For each rival that is left, the smallest inputs on which it differs."""
        self.steps = 0

    @property
    def floats(self) -> list[str]:
        """The formula's expressions that have had a float as their value."""
        return [self._probes.all[number].text for number in sorted(self._clamping.floats)]

    @property
    def left(self) -> list[Hashable]:
        return [key for key, rival in self.rivals.items() if self.against[key] < rival.needed]

    def add_solved(self, cases: Sequence[Case]) -> None:
        """Counts against the rivals these inputs, on which the formula is right."""
        tried = dict.fromkeys(self.rivals, 0)
        for case in cases:
            for key, differs in self._compared(
                case, [key for key in self.left if tried[key] < TRIED_ON_A_MUTANT]
            ).items():
                self.against[key] += differs
                tried[key] += isinstance(key, int)

    def score(self, candidate: Candidate) -> Score[None] | None:
        case = candidate.case
        if self._answer(case) is None:
            return None
        size, fitness = self._cases.rules.size_of(case), dict[Hashable, int]()
        for key in (key for key, differs in self._compared(case, self.left).items() if differs):
            fitness[key] = -size
            self._keep(key, case)
        return Score(None, fitness)

    def shrink(self, key: Hashable) -> None:
        """Make the inputs on which this rival differs as small as they get, so that search may finish them."""
        for case in self.parting[key][:SHRUNK]:
            for smaller in shrinking(self._cases, case, lambda one: self._compared(one, [key]).get(key, False), TRIES):
                self._keep(key, smaller)

    def differs_by_length_alone(self, key: Hashable) -> bool:
        """Whether a mutant only caps a count of items. That search cannot take longer lists is known of every test."""
        contents = Contents()
        for argument in self._cases.free:
            argument.shape.collect(self.parting[key][0][argument.name], contents)
        return isinstance(key, int) and bool(contents.numbers) and all(map(SMALL.holds, contents.numbers))

    def mutate(self, sampler: Sampler, case: Case, niche: Hashable) -> Case | None:
        return mutated(sampler, case, self._cases.literals, is_gradual=True)

    def _keep(self, key: Hashable, case: Case) -> None:
        if case not in self.parting[key]:
            self.parting[key] = sorted([*self.parting[key], case], key=self._cases.rules.size_of)[:KEPT]

    def _compared(self, case: Case, keys: Sequence[Hashable]) -> Mapping[Hashable, bool]:
        """Whether each rival differs here. A mutant whose number is small here is left out."""
        self._clamping.large.clear()
        own = self._answer(case)
        concerned = [key for key in keys if not isinstance(key, int) or key in self._clamping.large]
        return {} if own is None else {key: self.rivals[key].answer(case) != own for key in concerned}

    def _with_small_numbers(self, argument: Argument, case: Case) -> Answer | None:
        return self._answer(case | {argument.name: argument.shape.map_numbers(case[argument.name], SMALL.clamp)})

    def _answer(self, case: Case, clamped: int | None = None) -> Answer | None:
        answers: list[Answer] = []

        def run() -> None:
            try:
                answers.append(self._claim.answer(case, self._traced))
            except (NoAnswer, RecursionError):
                return

        self._clamping.clamped = clamped
        self.steps += 1 + self._clamping.trace(run, case).steps
        return answers[0] if answers else None


def _mutant(subject: str, answer: Callable[[Case], Answer | None]) -> Rival:
    return Rival(f"the same formula with {subject} held to at most {SMALL.high}", answer, ENOUGH_AGAINST_A_MUTANT)
