"""Comparing a claim with brute force: on every small input in order, then on aimed and random larger ones."""

import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from perfectplay.model.findings import Check, Counterexample
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.testing.boundary_search import BoundarySearch
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Claim, Solved
from perfectplay.testing.generators.boundaries import Boundaries
from perfectplay.testing.generators.cases import Cases, identity
from perfectplay.testing.generators.extents import Extents
from perfectplay.testing.generators.growth import smaller_cases
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.in_order import InOrder
from perfectplay.testing.larger_inputs import solved_by_a_table
from perfectplay.testing.objectives import long_games, random_cases

BLOCK_SECONDS = 0.2
"""Blocks of cases grow for as long as the claim answers one within this time."""
LARGEST_BLOCK = 2000
MARGIN = 0.02
"""The seconds before the deadline at which a block is closed, so that the clock seldom cuts a search."""
PARENTS = 100
"""How many of the last inputs in order, and of the first random ones, mutation starts from."""
SAMPLED = 500
RANDOM_SHARE = 25
"""A random input gets the work of one in order, divided by this."""


class Comparison:
    def __init__(self, cases: Cases, brute_force: BruteForce, claim: Claim, work: int) -> None:
        self.cases, self.brute_force, self.claim = cases, brute_force, claim
        self.complete = False
        """Whether there is no valid input left."""
        self._work = work
        self._checked = self._unfinished = self._largest = 0
        self._aimed = self._random = self._mutated = self._steered = 0
        self._order = InOrder(cases, self._answer, work)
        self._latest: deque[Solved] = deque(maxlen=PARENTS)
        self._parents: list[Solved] = []
        self.sample: list[Solved] = []
        """The first inputs that were checked, and ever fewer of the later ones."""
        self._exhaustive_size: int | None = None
        self._seen: set[tuple[object, ...]] = set()
        self._extents = Extents(cases.free)
        self._boundaries = BoundarySearch(Boundaries(cases), brute_force.budget, brute_force.answer, work)

    @property
    def left_out(self) -> list[Case]:
        """The unfinished inputs that are smaller than others which finish, smallest first."""
        return [gap.case for gap in sorted(self._order.left_out, key=lambda gap: gap.size)]

    def summary(self) -> Check:
        """Reports what was checked, with the verdict that holds if there is neither a counterexample nor a gap."""
        covered, left_out = self._extents.by_name, len(self._order.left_out)
        unfinished = self._unfinished + len(self._order.too_large) + left_out
        return Check(
            verdict="agrees" if self._checked and not left_out else "unknown",
            subject=self.claim.subject,
            checked=self._checked,
            exhaustive_size=self._exhaustive_size,
            random=self._random,
            largest_size=self._largest,
            unfinished=unfinished,
            left_out=left_out,
            mutated=self._mutated,
            aimed=self._aimed,
            steered=self._steered,
            covered=covered,
            unreached=() if self.complete else self._boundaries.unreached(covered, self._largest),
        )

    def in_order(self, deadline: float, most: int) -> Counterexample | None:
        order = self._order
        found = self._judged(order.solved(), deadline, most)
        self._parents = list(self._latest)
        self.complete = order.has_ended and self.cases.exhausted
        if not self._checked:
            return found
        last = order.reached[self._checked - 1]
        is_last_whole = order.has_ended and self.cases.passed >= last and not found
        whole = min(order.first_gap - 1, last if is_last_whole else last - 1)
        self._exhaustive_size = whole if whole >= order.reached[0] else None
        return found and replace(found, smallest=last <= order.first_gap and not found.after)

    def aimed(self, deadline: float, most: int) -> Counterexample | None:
        before = self._checked
        found = self._judged(filter(None, self._boundaries.solved(self._seen)), deadline, most)
        self._aimed = self._checked - before
        return found

    def at_random(self, deadline: float, most: int, rng: Random) -> Counterexample | None:
        before = self._checked

        def solved() -> Iterator[Solved | None]:
            for one in random_cases(Sampler(self.cases, rng), self.brute_force, self._work // RANDOM_SHARE, self._seen):
                self._unfinished += one is None
                if one and len(self._parents) < 2 * PARENTS:
                    self._parents.append(one)
                yield one

        found = self._judged(solved(), deadline, most)
        self._random = self._checked - before
        return found

    def mutated(self, deadline: float, most: int, rng: Random) -> Counterexample | None:
        before = self._checked
        sampler, work = Sampler(self.cases, rng), self._work // RANDOM_SHARE
        found = self._judged(long_games(sampler, self.brute_force, work, self._parents, self._seen), deadline, most)
        self._mutated = self._checked - before
        return found

    def steered(self, solved: Sequence[Solved]) -> Counterexample | None:
        """Judge the inputs that an audit has added. They do not count towards a number of cases."""
        checked = self._checked
        failure = self.claim.first_failure(solved)
        self._count(solved[: failure.place + 1] if failure else solved)
        self._steered, self._checked = self._steered + self._checked - checked, checked
        return failure and failure.counterexample

    def beyond_search(self, deadline: float, rng: Random) -> Counterexample | None:
        """Judges larger inputs, where the rules have a table. A claim may be too slow for those, but not wrong."""
        solved = solved_by_a_table(self.cases, self.brute_force, rng, deadline)
        failure = self.claim.first_failure(solved) if solved else None
        is_wrong = failure and failure.counterexample.kind == "answer"
        passed = solved[: failure.place + bool(is_wrong)] if failure else solved
        self._random += len(passed)
        sample, self.sample = self.sample, []  # The audit could not search them.
        self._count(passed)
        self.sample = sample
        return failure.counterexample if failure and is_wrong else None

    def shrunk(self, found: Counterexample, deadline: float) -> Counterexample:
        """Shrinks a counterexample, by moving to its first smaller neighbour that also fails, again and again."""
        checked = self._checked
        while not found.after:
            neighbours = sorted(smaller_cases(self.cases, found.inputs), key=self.cases.rules.size_of)
            smaller = self._judged(map(self._solved, neighbours), deadline, sys.maxsize)
            if smaller is None or smaller.after:
                break
            found = smaller
        self._checked = checked
        return found

    def _solved(self, case: Case) -> Solved | None:
        answer = self._answer(case, self._work)
        return None if answer is None else (case, answer)

    def _answer(self, case: Case, work: int) -> Answer | None:
        self._seen.add(identity(case))
        return self.brute_force.answer(case, work)

    def _judged(self, solved: Iterator[Solved | None], deadline: float, most: int) -> Counterexample | None:
        """Hand the claim blocks that grow for as long as it is quick, until `most` inputs have been tried."""
        solved = islice(solved, most)
        block: list[Solved] = []
        block_size, is_spent = 1, False

        def fill() -> None:
            nonlocal is_spent
            pause = min(deadline - MARGIN, time.monotonic() + BLOCK_SECONDS)
            for one in solved:
                if one:
                    block.append(one)
                if len(block) == block_size or time.monotonic() > pause:
                    return
            is_spent = True

        while not is_spent and time.monotonic() < deadline - MARGIN:
            block.clear()
            if not self.brute_force.until(deadline, fill):
                is_spent = True
            began = time.monotonic()
            if failure := self.claim.first_failure(block):
                self._count(block[: failure.place + 1])
                return failure.counterexample
            is_quick = time.monotonic() - began < BLOCK_SECONDS
            block_size = min(2 * block_size, LARGEST_BLOCK) if is_quick else max(2, block_size)
            self._count(block)
            self.brute_force.report(f"checked {self._checked:,} inputs")
        return None

    def _count(self, block: Sequence[Solved]) -> None:
        self._checked += len(block)
        self._latest += block
        self.sample += block[:: 1 + (self._checked - len(block)) // SAMPLED]
        for case, _ in block:
            self._extents.add(case)
        if self.cases.from_shapes:  # A user's `cases` has sizes of its own.
            largest = max((self.cases.rules.size_of(case) for case, _ in block), default=0)
            self._largest = max(self._largest, largest - self.cases.rules.size_of(self.cases.held))
