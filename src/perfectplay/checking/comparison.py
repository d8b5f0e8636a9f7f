"""Comparing a claim with brute force: on every small input in order, then on aimed and random larger ones."""

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from perfectplay.cases.coverage import Coverage
from perfectplay.cases.growth import smaller_cases
from perfectplay.cases.probes import Probes
from perfectplay.cases.sampler import Sampler
from perfectplay.cases.source import Cases, identity
from perfectplay.checking.aim import Aim
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.claim import Claim, Solved
from perfectplay.checking.reach import within_reach
from perfectplay.model.findings import Check, Counterexample
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case

BLOCK_SECONDS = 0.2
"""Blocks of cases grow for as long as the claim answers one within this."""
LARGEST_BLOCK = 2000
MARGIN = 0.02
"""A block is closed so many seconds before the deadline, so that the clock seldom cuts a search."""
GIVE_UP = 5
"""After this many unfinished inputs in a row, the rest are taken to be beyond search too."""
RANDOM_SHARE = 25
"""A random input gets the work of one in order, divided by this."""


class Comparison:
    def __init__(self, cases: Cases, brute_force: BruteForce, claim: Claim, work: int) -> None:
        self.cases, self.brute_force, self.claim = cases, brute_force, claim
        self.complete = False
        """Whether there is no valid input left."""
        self._work = work
        self._checked = self._aimed = self._random = self._unfinished = self._left_out = self._largest = 0
        self._exhaustive_size: int | None = None
        self._seen: set[tuple[object, ...]] = set()
        self._coverage = Coverage(cases.free)
        self._aim = Aim(Probes(cases), brute_force.budget, brute_force.answer, work)

    def summary(self) -> Check:
        """What was checked, with the verdict if no counterexample was found."""
        covered = self._coverage.extents
        return Check(
            verdict="agrees" if self._checked > self._unfinished and not self._left_out else "unknown",
            subject=self.claim.subject,
            checked=self._checked,
            exhaustive_size=self._exhaustive_size,
            random=self._random,
            largest_size=self._largest,
            unfinished=self._unfinished,
            left_out=self._left_out,
            aimed=self._aimed,
            covered=covered,
            unreached=() if self.complete else self._aim.unreached(covered, self._largest),
        )

    def in_order(self, deadline: float, most: int) -> Counterexample | None:
        sizes: list[int] = []  # Of the inputs that were solved.
        gaps: list[tuple[int, Case]] = []  # Those that were not, with their sizes.
        passed = -1

        def solved() -> Iterator[Solved | None]:
            nonlocal passed
            in_a_row = 0
            for size, case in self.cases.in_order():
                if gaps and sizes and gaps[-1][0] < sizes[-1] < size and self._left_out < len(gaps):
                    yield from retried()  # A whole larger size has finished, so they were not too large.
                if result := self._solved(case):
                    in_a_row = 0
                    sizes.append(size)
                else:
                    in_a_row += 1
                    gaps.append((size, case))
                    if in_a_row == GIVE_UP:
                        return
                yield result
            self.complete, passed = self.cases.exhausted, self.cases.passed
            yield from retried()

        def retried() -> Iterator[Solved]:
            """Once more each: the table has grown since."""
            first, self._left_out = self._left_out, len(gaps)
            for size, case in gaps[first:]:
                if (answer := self.brute_force.answer(case, self._work)) is not None:
                    gaps.remove((size, case))
                    sizes.append(sizes[-1] if sizes else size)
                    self._unfinished -= 1
                    self._left_out -= 1
                    yield case, answer

        found = self._judged(solved(), deadline, most)
        if not self._checked:
            return found
        last, first_gap = sizes[self._checked - 1], gaps[0][0] if gaps else sys.maxsize
        whole = min(first_gap - 1, last if passed >= last and not found else last - 1)
        self._exhaustive_size = whole if whole >= sizes[0] else None
        return found and replace(found, smallest=last <= first_gap and not found.after)

    def aimed(self, deadline: float, most: int) -> Counterexample | None:
        before = self._checked
        found = self._judged(filter(None, self._aim.solved(self._seen)), deadline, most)
        self._aimed = self._checked - before
        return found

    def at_random(self, deadline: float, most: int, rng: Random) -> Counterexample | None:
        before = self._checked
        work = self._work // RANDOM_SHARE
        drawn = within_reach(Sampler(self.cases, rng), lambda case: self._answer(case, work), self._seen)
        found = self._judged(drawn, deadline, most)
        self._random = self._checked - before
        return found

    def shrunk(self, found: Counterexample, deadline: float) -> Counterexample:
        """The first of its smaller neighbours that also fails, again and again."""
        counts = self._checked, self._unfinished
        while not found.after:
            neighbours = sorted(smaller_cases(self.cases, found.inputs), key=self.cases.rules.size_of)
            smaller = self._judged(map(self._solved, neighbours), deadline, sys.maxsize)
            if smaller is None or smaller.after:
                break
            found = smaller
        self._checked, self._unfinished = counts
        return found

    def _solved(self, case: Case) -> Solved | None:
        answer = self._answer(case, self._work)
        return None if answer is None else (case, answer)

    def _answer(self, case: Case, work: int) -> Answer | None:
        self._seen.add(identity(case))
        self._unfinished += 1  # First, so that an input which the clock cuts short is counted too.
        answer = self.brute_force.answer(case, work)
        if answer is not None:
            self._unfinished -= 1
        return answer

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
        for case, _ in block:
            self._coverage.add(case)
        if self.cases.from_shapes:  # A user's `cases` has sizes of its own.
            self._largest = max([self._largest, *(self.cases.rules.size_of(case) for case, _ in block)])
