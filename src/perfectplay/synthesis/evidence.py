"""The solved inputs that a guess is fitted to and tested on."""

import itertools
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import islice, takewhile
from random import Random
from statistics import median_low

from perfectplay.model.coverage import Extent
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import PerfectPlayError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.testing.boundary_search import BoundarySearch
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.fuzzer import Fuzzer
from perfectplay.testing.generators.boundaries import Boundaries
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.extents import Extents
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.objectives import RareKinds, long_games

GRACE = 1.0
"""How long one input may run past the end of its round."""
LARGEST = 10**6
"""The largest random number. Columns of larger ones would be twice as wide."""
BUSY_FACTOR = 3
"""How many times its processor seconds a round may last on a busy machine."""
NEAR_FACTOR = 3
"""How many times the typical size a list may have, and still lie among the rest."""
MOVES_FOLLOWED, POSITION_WORK = 12, 2000
PARENTS = 200
MOST_PARENTS = 20_000
DRAWS_FOR_EACH = 4
"""The most draws in a round for each random input that it wants."""


class _RoundBudget:
    """Counted work, and the processor's time for rules that are slow where no work is counted."""

    def __init__(self, brute_force: BruteForce, work: float, seconds: float) -> None:
        self._budget = brute_force.budget
        self._last, self._stop = self._budget.work + int(work), time.thread_time() + seconds

    @property
    def work_left(self) -> int:
        return self._last - self._budget.work

    @property
    def is_left(self) -> bool:
        return self.work_left >= 0 and time.thread_time() < self._stop


class Evidence:
    def __init__(self, cases: Cases, brute_force: BruteForce, rng: Random, deadline: float) -> None:
        self.cases, self.brute_force, self.rng, self.deadline = cases, brute_force, rng, deadline
        self.solved: list[Solved] = []
        self.sizes: list[int] = []
        self.reach = -1
        """The size up to which the inputs were taken in order."""
        self.complete = False
        self.numbers_only = all(argument.shape.grammar_type == "i" for argument in cases.free)
        self.one_number = self.numbers_only and len(cases.free) == 1
        self._seen: set[tuple[object, ...]] = set()
        self._solved: set[tuple[object, ...]] = set()
        self._order = cases.in_order()
        self._waiting: Case | None = None
        self._sampler = Sampler(cases, rng, LARGEST)
        self._extents = Extents(cases.free)
        self._boundaries: BoundarySearch | None = None
        self._aimed: set[int] = set()
        self._typical_size = 0

    @property
    def covered(self) -> dict[str, Extent]:
        return self._extents.by_name

    @property
    def unreached(self) -> tuple[int, ...]:
        if self.complete or not self._boundaries:
            return ()
        return self._boundaries.unreached(self.covered, max(self.sizes, default=0))

    def in_order(self, count: int, work: float, seconds: float) -> None:
        """Solves the next smallest inputs, until the count, the work or the time is spent."""
        budget = _RoundBudget(self.brute_force, work, seconds)
        is_enumerating = False

        def gather() -> None:
            nonlocal is_enumerating
            for _ in range(count):
                if self._waiting is None:
                    is_enumerating = True
                    _, self._waiting = next(self._order, (0, None))
                    is_enumerating = False
                case = self._waiting
                if case is None:
                    self.complete = self.cases.exhausted
                    return
                if not budget.is_left:
                    return
                if identity(case) not in self._solved and not self._solve(case, budget.work_left):
                    return  # It stays waiting, and what was searched of it is kept.
                self.reach = max(self.reach, self.cases.rules.size_of(case) - 1)
                self._waiting = None

        if not self._until(seconds, gather) and is_enumerating:
            self._order = self.cases.in_order()  # The interruption ended the old one.

    def aimed(self, work: float, seconds: float) -> None:
        """Solves inputs beside the literals in the rules."""

        def answer(case: Case, work: int) -> Answer | None:
            with suppress(RulesError):  # These inputs stray further than the rules' author may have meant.
                if self._solve(case, work):
                    return self.solved[-1][1]
            return None

        self._boundaries = search = BoundarySearch(Boundaries(self.cases), self.brute_force.budget, answer, int(work))
        if not self.complete:
            before = len(self.solved)
            budget = _RoundBudget(self.brute_force, HUGE, seconds)
            solved = takewhile(lambda _: budget.is_left, search.solved(self._seen))
            # One long input could take all the time. A constant that is not reached becomes a gap.
            self.brute_force.until(min(self.deadline, time.monotonic() + seconds + GRACE), lambda: list(solved))
            self._aimed.update(range(before, len(self.solved)))

    def add_aimed(self, case: Case, answer: Answer) -> None:
        """Adds an input that a proof or an audit has solved."""
        if identity(case) not in self._solved:
            self._aimed.add(len(self.solved))
            self._add(case, answer)

    def is_aimed(self, index: int) -> bool:
        return index in self._aimed

    def is_distant(self, index: int) -> bool:
        """Whether a solved input lies far from the rest. A fit to a few of those would be an untested patchwork."""
        near = max(self.reach, self._typical_size) * (1 if self.numbers_only else NEAR_FACTOR)
        return index in self._aimed and self.sizes[index] > near

    def later_inputs(self, case: Case) -> list[Case]:
        """Returns the inputs whose games start where one of the first few moves from this one leads."""
        with suppress(PerfectPlayError):
            game = Game(self.cases.rules, case)
            turn = game.turn(game.start(case))
            states = () if isinstance(turn, int) else (move.state for move in islice(turn, MOVES_FOLLOWED))
            return [later for state in states if (later := self.cases.starting_in(state, case))]
        return []

    def positions_after(self, cases: Iterable[Case], count: int, seconds: float) -> range:
        """Adds those positions of solved games that are new inputs, and returns their indexes."""
        before, waiting = len(self.solved), list(cases)

        def gather() -> None:
            for case in takewhile(lambda _: len(self.solved) < before + count, waiting):
                new = (later for later in self.later_inputs(case) if identity(later) not in self._solved)
                waiting.extend(later for later in new if self._solve(later, POSITION_WORK))

        if self.cases.from_shapes:
            self._until(seconds, gather)
        return range(before, len(self.solved))

    def at_random(
        self, count: int, work: float, seconds: float, work_each: int, kind_of: Callable[[Case], Hashable] | None = None
    ) -> None:
        """Solves inputs in many styles, and neighbours of those with rare answers. Rare kinds are preferred."""
        objective = RareKinds(self.brute_force, work_each, kind_of)
        fuzzer = Fuzzer(self._sampler, objective, self._seen)
        budget, wanted, tries = (
            _RoundBudget(self.brute_force, work, seconds),
            len(self.solved) + count,
            itertools.count(),
        )

        def goes_on() -> bool:
            return len(self.solved) < wanted and next(tries) < DRAWS_FOR_EACH * count and budget.is_left

        def gather() -> None:
            for index in range(0, len(self.solved), 1 + len(self.solved) // MOST_PARENTS):
                if not self.is_distant(index):
                    fuzzer.keep(self.solved[index][0], objective.fitness(*self.solved[index]))
            for find in filter(None, fuzzer.run(goes_on)):
                self._add(find.case, find.result)

        if self.cases.free and not self.complete:
            self._until(seconds, gather)
            self._typical_size = median_low(
                [size for at, size in enumerate(self.sizes) if at not in self._aimed] or [0]
            )

    def mutated(self, count: int, work: float, seconds: float, work_each: int) -> None:
        parents = [one for at, one in enumerate(self.solved[: 2 * PARENTS]) if not self.is_distant(at)][-PARENTS:]
        budget = _RoundBudget(self.brute_force, work, seconds)

        def gather() -> None:
            for case, answer in islice(
                long_games(self._sampler, self.brute_force, work_each, parents, self._seen), count
            ):
                self._add(case, answer)
                if not budget.is_left:
                    return

        if self.cases.from_shapes and not self.numbers_only and not self.complete:
            with suppress(RulesError):
                self._until(seconds, gather)

    def _until(self, seconds: float, gather: Callable[[], object]) -> bool:
        return self.brute_force.until(min(self.deadline, time.monotonic() + BUSY_FACTOR * seconds + GRACE), gather)

    def _solve(self, case: Case, work: int) -> bool:
        answer = self.brute_force.answer(case, work)
        if answer is not None:
            self._add(case, answer)
        return answer is not None

    def _add(self, case: Case, answer: Answer) -> None:
        size = self.cases.rules.size_of(case)
        self.solved.append((case, answer))
        self.sizes.append(size)
        self._seen.add(identity(case))
        self._solved.add(identity(case))
        self._extents.add(case)
